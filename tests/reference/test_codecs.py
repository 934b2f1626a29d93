"""JPEG 2000, JPEG XL, HEIC and JPEG in their combinations, against their reference libraries."""

import io
import itertools
import subprocess

import imagecodecs
import numpy as np
import pillow_heif
import pytest
from PIL import Image

# Odd sides leave partial blocks, tiles and chroma samples at the edges.
WIDTH, HEIGHT = 301, 203


def drawing(channels, bits=8):
    """Rings, whose edges run in every direction, over the whole range of `bits`."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    centres = [(60, 50), (220, 70), (130, 170), (20, 190)]
    planes = [np.sin(np.hypot(x - cx, y - cy) / 7) for cx, cy in centres[:channels]]
    light = np.clip(0.5 + 0.7 * np.stack(planes, axis=-1), 0, 1)
    return np.round(light * (2**bits - 1)).astype(np.uint8 if bits <= 8 else np.uint16)


def on_white(samples, white, linear=False):
    """Grey or RGB, with or without alpha, as opaque sRGB levels of 255."""
    light = np.clip(np.atleast_3d(samples) / white, 0, 1)
    if linear:
        colours = light[..., : 1 if light.shape[2] < 3 else 3]
        curved = 1.055 * colours ** (1 / 2.4) - 0.055
        colours[:] = np.where(colours <= 0.0031308, 12.92 * colours, curved)
    if light.shape[2] in (2, 4):
        light = light[..., :-1] * light[..., -1:] + 1 - light[..., -1:]
    return 255 * light


def saved(picture, **options):
    file = io.BytesIO()
    picture.save(file, **options)
    return file.getvalue()


@pytest.fixture
def differences(examples, tmp_path):
    """How far each sample that patchfind sees in a file is from the expected one."""

    def compare(file, expected):
        (tmp_path / "file").write_bytes(file)
        subprocess.run([examples / "decode", tmp_path / "file", tmp_path / "seen.png"], check=True)
        seen = np.asarray(Image.open(tmp_path / "seen.png"))
        assert seen.shape[:2] == expected.shape[:2]
        return abs(seen - expected.astype(float))

    return compare


def combinations(**choices):
    return pytest.mark.parametrize(list(choices), list(itertools.product(*choices.values())))


@combinations(
    channels=[1, 2, 3, 4],
    bits=[1, 4, 8, 10, 12, 16],
    reversible=[True, False],
    codec=["jp2", "j2k"],
)
def test_jpeg_2000_of_any_depth_agrees_with_openjpeg(
    differences, channels, bits, reversible, codec
):
    file = imagecodecs.jpeg2k_encode(
        drawing(channels, bits),
        level=0 if reversible else 45,
        codecformat=codec,
        colorspace="GRAY" if channels < 3 else "SRGB",
        bitspersample=bits,
        reversible=reversible,
    )
    expected = on_white(imagecodecs.jpeg2k_decode(file), 2**bits - 1)
    # OpenJPEG rounds lossy samples to their depth, which shows below 8 bits.
    rounding = 0 if reversible else 255 / (2**bits - 1)
    assert differences(file, expected).max() <= 1.5 + rounding


@combinations(
    progression=["LRCP", "RLCP", "RPCL", "PCRL", "CPRL"],
    layout=[
        {},
        {"tile_size": (64, 48)},
        {"tile_size": (128, 128), "offset": (37, 21), "tile_offset": (5, 3)},
        {"precinct_size": (64, 64), "codeblock_size": (16, 16), "plt": True},
        {"num_resolutions": 1, "mct": 0},
    ],
    irreversible=[False, True],
    layers=[[1], [80, 30, 10]],
)
def test_jpeg_2000_in_any_layout_agrees_with_openjpeg(
    differences, progression, layout, irreversible, layers
):
    options = {"num_resolutions": 4, "mct": 1, **layout}
    file = saved(
        Image.fromarray(drawing(3)),
        format="JPEG2000",
        progression=progression,
        irreversible=irreversible,
        quality_layers=layers,
        **options,
    )
    assert differences(file, imagecodecs.jpeg2k_decode(file)).max() <= 1


@combinations(mode=["YCbCr", "CMYK"], signed=[False, True])
def test_jpeg_2000_in_other_colour_spaces_agrees_with_pillow(differences, mode, signed):
    picture = Image.frombytes(mode, (WIDTH, HEIGHT), drawing(Image.getmodebands(mode)).tobytes())
    file = saved(picture, format="JPEG2000", signed=signed)
    expected = np.asarray(Image.open(io.BytesIO(file)).convert("RGB"))
    assert differences(file, expected).max() <= 2


@combinations(
    channels=[1, 2, 3, 4],
    bits=[8, 10, 12, 16],
    distance=[0, 1, 6],
    effort=[1, 7],
)
def test_jpeg_xl_agrees_with_libjxl(differences, channels, bits, distance, effort):
    file = imagecodecs.jpegxl_encode(
        drawing(channels, bits),
        lossless=distance == 0,
        distance=distance,
        effort=effort,
        bitspersample=bits,
        usecontainer=effort > 1,
    )
    # The encoder marks more than 8 bits as linear light. Both libraries dither what they narrow.
    expected = on_white(imagecodecs.jpegxl_decode(file), 2**bits - 1, linear=bits > 8)
    # libjxl rounds to 10 bits too, and half a step of linear light is 1.6 levels in the shadows.
    assert differences(file, expected).max() <= (3 if bits == 10 else 2.5)


@combinations(channels=[1, 3], dtype=[np.float16, np.float32])
def test_jpeg_xl_of_floats_is_linear_light(differences, channels, dtype):
    levels = drawing(channels) / 255
    light = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    file = imagecodecs.jpegxl_encode(light.astype(dtype), lossless=True)
    assert differences(file, 255 * levels).mean() <= 1


@combinations(subsampling=["4:4:4", "4:2:2", "4:2:0"], progressive=[False, True], tag=[1, 3, 6])
def test_a_jpeg_recompressed_as_jpeg_xl_looks_as_it_did(differences, subsampling, progressive, tag):
    exif = Image.Exif()
    exif[0x0112] = tag
    options = {"subsampling": subsampling, "progressive": progressive, "quality": 95}
    jpeg = saved(Image.fromarray(drawing(3)), format="JPEG", exif=exif, **options)
    upright = np.rot90(imagecodecs.jpeg8_decode(jpeg), {1: 0, 3: 2, 6: 3}[tag])
    assert differences(imagecodecs.jpegxl_encode_jpeg(jpeg), upright).mean() <= 1


@pytest.mark.parametrize("lossless", [True, False])
def test_an_animated_jpeg_xl_gives_its_first_frame(differences, lossless):
    file = imagecodecs.jpegxl_encode(np.stack([drawing(3), ~drawing(3)]), lossless=lossless)
    assert differences(file, imagecodecs.jpegxl_decode(file)[0]).max() <= 2


@combinations(chroma=[420, 422, 444], bits=[8, 10, 12], quality=[30, 80, -1], tile=[0, 128])
def test_heic_agrees_with_libheif(differences, monkeypatch, chroma, bits, quality, tile):
    monkeypatch.setattr(pillow_heif.options, "SAVE_HDR_TO_12_BIT", bits == 12)
    mode, samples = ("RGB", drawing(3)) if bits == 8 else ("RGB;16", drawing(3, 16))
    # Subsampled tiles need even sides.
    samples = samples[:-1, :-1] if tile else samples
    picture = pillow_heif.from_bytes(mode, samples.shape[1::-1], samples.tobytes())
    file = saved(picture, chroma=chroma, quality=quality, tile_size=tile)
    decoded = pillow_heif.open_heif(io.BytesIO(file), convert_hdr_to_8bit=False)
    assert (decoded.info["chroma"], decoded.info["bit_depth"]) == (chroma, bits)
    expected = on_white(np.asarray(decoded), 255 if bits == 8 else 65535)
    # Decoders upsample chroma in their own ways, but agree on the columns that have a sample.
    apart = differences(file, expected)[:, :: 1 if chroma == 444 else 2]
    assert apart.mean() <= 3 if chroma == 420 else apart.max() <= 2


@combinations(bits=[8, 10, 12], reversible=[True, False])
def test_fewer_bits_in_a_16_bit_jpeg_2000_fill_the_range(differences, bits, reversible):
    samples = drawing(3, bits).astype(np.uint16)
    file = imagecodecs.jpeg2k_encode(samples, level=0, reversible=reversible)
    expected = on_white(imagecodecs.jpeg2k_decode(file), 2**bits - 1)
    assert differences(file, expected).max() <= 2


def test_a_dim_12_bit_scan_in_a_16_bit_jpeg_2000_is_not_clipped(differences):
    samples = drawing(3, 12) // 3
    file = imagecodecs.jpeg2k_encode(samples, level=0, reversible=True)
    assert differences(file, on_white(samples, 4095)).max() <= 1
