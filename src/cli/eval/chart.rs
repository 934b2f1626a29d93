//! Curves of a score against the number of pictures retrieved, as in Dubey's Fig. 4.

use anyhow::Result;
use plotters::prelude::*;

const SIZE: (u32, u32) = (560, 400);
const FONT: (&str, u32) = ("sans-serif", 17);
const GRID: RGBColor = RGBColor(228, 228, 228);

/// Okabe and Ito's colours, which the colour-blind can tell apart, less the faint yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 0, 0),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
/// Outlines, in pixels from the centre. With one fewer than colours, 42 methods all differ.
const MARKERS: [&[(i32, i32)]; 6] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (6, 5), (-6, 5)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
    &[(0, 6), (6, -5), (-6, -5)],
    &[(-6, -5), (6, 5), (6, -5), (-6, 5)],
    &[(-5, -6), (5, 6), (-5, 6), (5, -6)],
];
const MARKERS_A_CURVE: usize = 4;

/// The colour and the marker of a method's curve.
fn pen(method: usize) -> (RGBColor, &'static [(i32, i32)]) {
    (COLOURS[method % COLOURS.len()], MARKERS[method % MARKERS.len()])
}

/// The CSS properties from which the page draws a method's marker.
pub fn legend_style(method: usize) -> String {
    let (colour, marker) = pen(method);
    let corner = |(x, y): &(i32, i32)| format!("{}% {}%", 50 + 8 * x, 50 + 8 * y);
    let corners: Vec<_> = marker.iter().map(corner).collect();
    format!("--colour: rgb{:?}; --marker: polygon({})", colour.rgb(), corners.join(", "))
}

/// An SVG chart. Each curve holds a method's shares at depths 1, 2, 3 and so on.
pub fn svg(score: &str, curves: &[Vec<f64>]) -> Result<String> {
    let percents = || curves.iter().flatten().map(|share| 100.0 * share);
    let low = (percents().fold(90.0, f64::min) / 10.0).floor() * 10.0;
    let high = (percents().fold(low + 10.0, f64::max) / 10.0).ceil() * 10.0;
    let deepest = curves.iter().map(Vec::len).fold(2, usize::max);

    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    let mut chart = (ChartBuilder::on(&canvas).margin(14))
        .x_label_area_size(46)
        .y_label_area_size(56)
        .build_cartesian_2d(1.0..deepest as f64, low..high.min(100.0))?;
    (chart.configure_mesh().x_desc("Pictures retrieved").y_desc(format!("{score} (%)")))
        .x_labels(deepest.min(11))
        .x_label_formatter(&|depth| format!("{depth:.0}"))
        .y_label_formatter(&|percent| format!("{percent:.0}"))
        .label_style(FONT)
        // Asking for no light lines at all sends plotters into an endless loop.
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .draw()?;
    for (method, shares) in curves.iter().enumerate() {
        let points = (0..shares.len()).map(|at| point(shares, at as f64));
        chart.draw_series(LineSeries::new(points, pen(method).0.stroke_width(2)))?;
    }
    // Markers lie above every line, and the methods take turns, so curves that coincide all show.
    for turn in 0..MARKERS_A_CURVE * curves.len() {
        let method = turn % curves.len();
        let (shares, (colour, marker)) = (&curves[method], pen(method));
        let along = (turn as f64 + 0.5) / (MARKERS_A_CURVE * curves.len()) as f64;
        let centre = EmptyElement::at(point(shares, along * (deepest - 1) as f64));
        chart.plotting_area().draw(&(centre + Polygon::new(marker, colour)))?;
    }
    canvas.present()?;
    drop((chart, canvas));
    Ok(svg)
}

/// The depth and the percentage at a place along a curve, which may lie between two depths.
fn point(shares: &[f64], place: f64) -> (f64, f64) {
    let [before, after] =
        [place.floor(), place.ceil()].map(|at| shares[(at as usize).min(shares.len() - 1)]);
    (1.0 + place, 100.0 * (before + (after - before) * place.fract()))
}
