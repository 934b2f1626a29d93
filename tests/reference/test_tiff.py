"""TIFF in each layout, compression, predictor, depth and set of channels, against tifffile,
imagecodecs and Pillow's libtiff. Each combination is a page, so that many share one run."""

import itertools
import subprocess

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

# Neither side is a whole number of tiles, strips or bytes.
HEIGHT, WIDTH = 37, 45
CHUNKS = [{"rowsperstrip": HEIGHT}, {"rowsperstrip": 16}, {"tile": (16, 32)}]
LOSSLESS = [None, "packbits", "lzw", "zlib", "lzma", "zstd"]
TYPES = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"]
UNSPECIFIED, PREMULTIPLIED, STRAIGHT = 0, 1, 2
COLOURS = {"minisblack": 1, "miniswhite": 1, "rgb": 3, "separated": 4}
EXTRAS = [(), (UNSPECIFIED,), (PREMULTIPLIED,), (STRAIGHT,), (UNSPECIFIED, STRAIGHT, UNSPECIFIED)]


def scene(channels, noise=0.1, shape=(HEIGHT, WIDTH)):
    """Waves and noise from 0 to 1, different in each channel."""
    y, x, channel = np.indices((*shape, channels))
    values = np.sin(x / (9 + channel) + y / (13 - channel) + 2 * channel)
    values += np.random.default_rng(channels).normal(0, noise, values.shape)
    return (values - values.min()) / np.ptp(values)


def white_of(dtype):
    # The widest integers stop short of their limit, which a float cannot hold.
    return 1 if np.dtype(dtype).kind == "f" else min(np.iinfo(dtype).max, 2**62)


def stored(values, dtype):
    return (values * white_of(dtype)).astype(dtype)


def shown(values, photometric, extras=()):
    """The RGB, from 0 to 255 and over white, of samples from 0 to 1."""
    count = COLOURS[photometric]
    colours, alpha = values[..., :count], 1
    for index, kind in enumerate(extras):
        if kind != UNSPECIFIED:
            alpha = values[..., [count + index]]
    if STRAIGHT in extras:
        colours = colours * alpha
    light = 1 - colours if photometric in ("miniswhite", "separated") else colours + 1 - alpha
    return 255 * (light[..., :3] * light[..., 3:] if count == 4 else light)


def layouts(samples):
    planes = ["contig", "separate"] if samples.shape[2] > 1 else [None]
    return [{**chunk, "planarconfig": plane} for chunk in CHUNKS for plane in planes]


def codings(dtype, compressions=LOSSLESS):
    predictor = 3 if np.dtype(dtype).kind == "f" else 2
    return [
        {"compression": compression, "predictor": used}
        for compression in compressions
        for used in ([None, predictor] if compression else [None])
    ]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.tif"


@pytest.fixture
def write(file):
    """Writes a page for each set of options, and gives the samples that tifffile reads back."""

    def write(samples, pages, byteorder="<", bigtiff=False, **common):
        with tifffile.TiffWriter(file, byteorder=byteorder, bigtiff=bigtiff) as writer:
            for options in pages:
                is_planar = options.get("planarconfig") == "separate"
                data = np.moveaxis(samples, 2, 0) if is_planar else samples.squeeze()
                writer.write(data, metadata=None, **common, **options)
        with tifffile.TiffFile(file) as reader:
            arrays = [page.asarray(squeeze=False, maxworkers=1) for page in reader.pages]
        return [np.moveaxis(array, 0, -1).reshape(samples.shape) for array in arrays]

    return write


@pytest.fixture
def decode(examples, file):
    def decode(count=1):
        names = [file.with_name(f"{page}.png") for page in range(count)]
        run = subprocess.run(
            [examples / "decode", file, *names], check=False, capture_output=True, text=True
        )
        assert "panicked" not in run.stderr
        if run.returncode:
            raise ValueError(run.stderr)
        return [np.asarray(Image.open(name), float) for name in names]

    return decode


@pytest.fixture
def check(decode):
    """No sample of any page is further than `levels` from what is expected."""

    def check(pages, expected, levels):
        for options, seen, pixels in zip(pages, decode(len(pages)), expected, strict=True):
            assert seen.shape[:2] == pixels.shape[:2], options
            assert abs(seen - pixels).max() <= levels, options

    return check


@pytest.mark.parametrize("extras", EXTRAS, ids=str)
@pytest.mark.parametrize("photometric", COLOURS)
@pytest.mark.parametrize("dtype", TYPES)
def test_lossless_pages_agree_with_tifffile(dtype, photometric, extras, write, check):
    values = scene(COLOURS[photometric] + len(extras))
    # Integers with no fixed white get the range that they use.
    values[0, 0] = 1
    if PREMULTIPLIED in extras:
        values[..., :-1] *= values[..., -1:]
    samples = stored(values, dtype)
    pages = [a | b for a, b in itertools.product(layouts(samples), codings(dtype))]
    # The two byte orders and the two sizes of offset take turns.
    turn = TYPES.index(dtype) + list(COLOURS).index(photometric) + EXTRAS.index(extras)
    container = {"byteorder": "<>"[turn % 2], "bigtiff": turn % 4 > 1}
    read = write(samples, pages, photometric=photometric, extrasamples=extras, **container)
    expected = [shown(page.astype(float) / white_of(dtype), photometric, extras) for page in read]
    # Half a level for each sample and each product that is rounded.
    roundings = (3 if set(extras) - {UNSPECIFIED} else 1) * (3 if photometric == "separated" else 1)
    check(pages, expected, 0.51 * roundings)


@pytest.mark.parametrize("byteorder", "<>")
@pytest.mark.parametrize("photometric", COLOURS)
@pytest.mark.parametrize("bits", [1, 2, 3, 4, 6, 10, 12, 14])
def test_packed_samples_agree_with_tifffile(bits, photometric, byteorder, write, check):
    white = 2**bits - 1
    samples = (scene(COLOURS[photometric]) * white).round().astype("u1" if bits < 8 else "u2")
    pages = layouts(samples)
    # tifffile swaps the bytes of a big-endian file's samples before it packs them.
    given = samples.byteswap() if byteorder == ">" else samples
    read = write(given, pages, byteorder, photometric=photometric, bitspersample=bits)
    assert all((page == samples).all() for page in read)
    check(pages, [shown(page / white, photometric) for page in read], 1.5)


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_a_palette_agrees_with_tifffile(dtype, write, check):
    samples = stored(scene(1), dtype)
    palette = np.random.default_rng(0).integers(2**16, size=(3, white_of(dtype) + 1), dtype="u2")
    pages = [a | b for a, b in itertools.product(CHUNKS, codings(dtype))]
    read = write(samples, pages, ">", photometric="palette", colormap=palette)
    check(pages, [palette.T[page[..., 0]] / 257 for page in read], 0.51)


@pytest.mark.parametrize("photometric", ["cielab", "icclab"])
@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_lab_agrees_with_little_cms(dtype, photometric, write, check):
    # Lightness and chroma that keep within sRGB, in the ICC's encoding.
    lab = (scene(3) * [110, 40, 50] + [90, 108, 103]).astype("u1")
    signed = lab ^ np.array([0, 128, 128], "u1")
    spaces = [ImageCms.createProfile(name) for name in ("LAB", "sRGB")]
    picture = Image.frombytes("LAB", (WIDTH, HEIGHT), signed.tobytes())
    exactly = {"outputMode": "RGB", "flags": ImageCms.Flags.NOOPTIMIZE}
    expected = np.asarray(ImageCms.profileToProfile(picture, *spaces, **exactly))
    samples = signed if photometric == "cielab" else lab
    if dtype == "u2":
        samples = samples * np.array([257 if photometric == "cielab" else 256, 256, 256], "u2")
    pages = [a | b for a, b in itertools.product(layouts(lab), codings(dtype, ["lzw"]))]
    write(samples, pages, photometric=photometric)
    check(pages, [expected] * len(pages), 1)


def test_ycbcr_agrees_with_pillow(write, check):
    picture = Image.fromarray(stored(scene(3), "u1")).convert("YCbCr")
    samples = np.asarray(picture)
    pages = [a | b for a, b in itertools.product(layouts(samples), codings("u1"))]
    write(samples, pages, photometric="ycbcr", subsampling=(1, 1))
    check(pages, [np.asarray(picture.convert("RGB"))] * len(pages), 1)


@pytest.mark.parametrize(
    ("photometric", "options"),
    [
        ("minisblack", {}),
        ("separated", {}),
        ("rgb", {"planarconfig": "separate"}),
        ("rgb", {"compressionargs": {"outcolorspace": "rgb"}}),
        *[("rgb", {"subsampling": by}) for by in [(1, 1), (2, 1), (2, 2), (4, 1)]],
    ],
    ids=str,
)
def test_jpeg_agrees_with_imagecodecs(photometric, options, write, check):
    samples = stored(scene(COLOURS[photometric], noise=0), "u1")
    pages = [chunk | options for chunk in [*CHUNKS[:2], {"tile": (32, 32)}]]
    read = write(samples, pages, photometric=photometric, compression="jpeg")
    # Decoders round and upsample chroma in their own ways.
    check(pages, [shown(page / 255, photometric) for page in read], 6)


@pytest.mark.parametrize("extras", [(), (STRAIGHT,)], ids=str)
@pytest.mark.parametrize("lossless", [True, False])
def test_webp_agrees_with_imagecodecs(lossless, extras, write, check):
    samples = stored(scene(3 + len(extras)), "u1")
    coding = {"compression": "webp", "compressionargs": {"lossless": lossless, "level": 80}}
    read = write(samples, CHUNKS, photometric="rgb", extrasamples=extras, **coding)
    check(CHUNKS, [shown(page / 255, "rgb", extras) for page in read], 1)


@pytest.mark.parametrize("rows", [7, 1000])
@pytest.mark.parametrize("fill_order", [1, 2])
@pytest.mark.parametrize(
    ("compression", "t4_options"),
    [("tiff_ccitt", 0), ("group4", 0), ("tiff_lzw", 0), *[("group3", n) for n in (0, 1, 4, 5)]],
)
def test_black_and_white_from_libtiff_is_exact(
    compression, t4_options, fill_order, rows, file, check
):
    white = scene(1, shape=(50, 2701))[..., 0] > 0.5
    # Runs longer than any one code, in both colours.
    white[10:13], white[20:23] = True, False
    fields = {266: fill_order, 278: rows} | ({292: t4_options} if t4_options else {})
    Image.fromarray(white).save(file, compression=compression, tiffinfo=fields)
    check([fields], [255 * white[..., np.newaxis]], 0)


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "YCbCr", "CMYK"])
def test_jpeg_with_shared_tables_agrees_with_libtiff(mode, file, check):
    picture = Image.fromarray(stored(scene(4, noise=0), "u1")).convert(mode)
    picture.save(file, compression="jpeg", tiffinfo={278: 16})
    read = np.asarray(Image.open(file).convert("RGBA")) / 255
    check([mode], [shown(read, "rgb", [STRAIGHT])], 4)


@pytest.mark.parametrize("as_children", [False, True])
def test_the_levels_of_a_pyramid_are_not_pages(as_children, file, check, decode):
    pages = [stored(scene(3), "u1"), stored(1 - scene(3), "u1")]
    with tifffile.TiffWriter(file, bigtiff=True) as writer:
        for page in pages:
            writer.write(page, tile=(16, 16), subifds=2 if as_children else None)
            for step in (2, 4):
                writer.write(page[::step, ::step], tile=(16, 16), subfiletype=1)
    check(["first", "second"], pages, 0)
    with pytest.raises(ValueError, match="the last page is number 2"):
        decode(3)


@pytest.mark.parametrize(
    ("dtype", "compression", "name"),
    [
        ("u1", "jpeg2000", "JPEG 2000"),
        ("u1", "jpegxl", "JPEG XL"),
        ("u1", "lerc", "LERC"),
        ("u1", "png", "PNG"),
        ("u2", "jpeg", "12-bit"),
        ("c8", None, "complex"),
    ],
)
def test_what_is_not_read_is_refused_by_name(dtype, compression, name, write, decode):
    write((255 * scene(1)).astype(dtype), [{"compression": compression}])
    with pytest.raises(ValueError, match=f"Unsupported.*{name}"):
        decode()
