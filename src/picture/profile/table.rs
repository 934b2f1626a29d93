//! ICC profiles that are lookup tables, as those of presses and scanners are.

use std::array;

use moxcms::{
    ColorProfile, DataColorSpace, LutStore, LutType, LutWarehouse, Matrix3f, ToneReprCurve,
    Vector3f,
};

use super::curve::Curve;
use super::lab;

const MOST_INPUTS: usize = 4;

/// A profile's way from device values to XYZ: a curve for each input, a grid, then some stages.
pub struct Table {
    axes: Vec<Axis>,
    grid: Vec<f32>,
    stages: Vec<Stage>,
    encoding: Encoding,
}

struct Axis {
    /// Where each byte falls along the axis, from 0 to 1.
    positions: [f32; 256],
    cells: usize,
    stride: usize,
}

enum Stage {
    Curves([Curve; 3]),
    Affine(Matrix3f, Vector3f),
}

/// What the three results, each from 0 to 1, stand for.
enum Encoding {
    Xyz,
    /// The value given is the one for a lightness of 100.
    Lab(f32),
}

impl Table {
    pub fn from_icc(icc: &ColorProfile, inputs: usize) -> Option<Self> {
        let lut = icc.lut_a_to_b_perceptual.as_ref().or(icc.lut_a_to_b_colorimetric.as_ref())?;
        let mut lab_white = 1.0;
        let (curves, points, grid, stages) = match lut {
            LutWarehouse::Lut(lut) => {
                if lut.lut_type == LutType::Lut16 {
                    lab_white = f32::from(0xFF00_u16) / f32::from(u16::MAX);
                }
                let curves = split(&lut.input_table, lut.num_input_channels)?;
                let last = split(&lut.output_table, lut.num_output_channels)?.try_into().ok()?;
                (curves, [lut.num_clut_grid_points; _], &lut.clut_table, vec![Stage::Curves(last)])
            }
            LutWarehouse::Multidimensional(lut) => {
                let mut stages = Vec::new();
                if !lut.m_curves.is_empty() {
                    stages.push(Stage::Curves(parse(&lut.m_curves)?.try_into().ok()?));
                    stages.push(Stage::Affine(lut.matrix.to_f32(), lut.bias.cast()));
                }
                stages.push(Stage::Curves(parse(&lut.b_curves)?.try_into().ok()?));
                (parse(&lut.a_curves)?, lut.grid_points, lut.clut.as_ref()?, stages)
            }
        };
        let points = &points[..inputs];
        let nodes = |points: &[u8]| points.iter().map(|&n| u64::from(n)).product::<u64>();
        let grid = fractions(grid);
        let is_sound = curves.len() == inputs
            && points.iter().all(|&n| n >= 2)
            && grid.len() as u64 == 3 * nodes(points);
        let axis = |(i, curve): (usize, &Curve)| Axis {
            positions: curve.at_each_byte(),
            cells: usize::from(points[i]) - 1,
            stride: nodes(&points[i + 1..]) as usize,
        };
        let is_lab = icc.pcs == DataColorSpace::Lab;
        is_sound.then(|| Self {
            axes: curves.iter().enumerate().map(axis).collect(),
            grid,
            stages,
            encoding: if is_lab { Encoding::Lab(lab_white) } else { Encoding::Xyz },
        })
    }

    pub fn to_xyz(&self, pixel: &[u8]) -> [f32; 3] {
        let values =
            self.stages.iter().fold(self.interpolate(pixel), |values, stage| match stage {
                Stage::Curves(curves) => array::from_fn(|i| curves[i].at(values[i])),
                Stage::Affine(matrix, bias) => {
                    (matrix.mul_vector(Vector3f { v: values }) + *bias).v
                }
            });
        match self.encoding {
            Encoding::Xyz => values.map(|v| v * (f32::from(u16::MAX) / f32::from(0x8000_u16))),
            Encoding::Lab(white) => {
                let [l, a, b] = values.map(|v| v / white);
                lab::to_xyz(l * 100.0, a * 255.0 - 128.0, b * 255.0 - 128.0)
            }
        }
    }

    /// Simplex interpolation: a walk from the cell's low corner to its high one, along the axis
    /// with the largest fraction first. For four inks it reads 5 corners instead of 16.
    fn interpolate(&self, pixel: &[u8]) -> [f32; 3] {
        let mut node = 0;
        let mut steps = [(0.0, 0); MOST_INPUTS];
        for ((axis, &byte), step) in self.axes.iter().zip(pixel).zip(&mut steps) {
            let position = axis.positions[usize::from(byte)] * axis.cells as f32;
            let cell = (position as usize).min(axis.cells - 1);
            node += cell * axis.stride;
            *step = (position - cell as f32, axis.stride);
        }
        for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            if steps[i].0 < steps[j].0 {
                steps.swap(i, j);
            }
        }
        let grid = self.grid.as_chunks::<3>().0;
        steps.into_iter().fold(grid[node], |sum, (fraction, stride)| {
            let (from, to) = (grid[node], grid[node + stride]);
            node += stride;
            array::from_fn(|i| sum[i] + fraction * (to[i] - from[i]))
        })
    }
}

fn fractions(store: &LutStore) -> Vec<f32> {
    match store {
        LutStore::Store8(values) => values.iter().map(|&v| f32::from(v) / 255.0).collect(),
        LutStore::Store16(values) => values.iter().map(|&v| f32::from(v) / 65535.0).collect(),
    }
}

/// The curves of a store that holds `count` of them, end to end.
fn split(store: &LutStore, count: u8) -> Option<Vec<Curve>> {
    let values = fractions(store);
    let length = values.len().checked_div(count.into())?.max(1);
    values.chunks(length).map(Curve::from_values).collect()
}

fn parse(curves: &[ToneReprCurve]) -> Option<Vec<Curve>> {
    curves.iter().map(Curve::from_icc).collect()
}
