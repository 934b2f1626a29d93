"""Every sample under PATCHFIND_DATA/formats, against Pillow, libheif and Little CMS."""

import io
import os
import subprocess
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms, ImageOps

pillow_heif.register_heif_opener()

DATA = os.environ.get("PATCHFIND_DATA")
FILES = sorted(Path(DATA).glob("formats/*/*.*")) if DATA else []
SAMPLES = [file for file in FILES if file.suffix != ".txt"]
EXOTIC = ["testimgari.jpg", "testorig12.jpg"]
# Pillow ignores an AVIF's crop. This one is in the file's `clap` box.
CROPS = {"kimono.crop.avif": (271, 39, 656, 369)}

# The mean difference in levels of 255. Decoders round and upsample chroma in their own ways.
TOLERANCE = 3

pytestmark = pytest.mark.skipif(not DATA, reason="needs PATCHFIND_DATA")


def pillows(file):
    """The colours from 0 to 255, and the alpha from 0 to 1."""
    picture = ImageOps.exif_transpose(Image.open(file))
    picture = picture.crop(CROPS.get(file.name))
    if picture.mode.startswith("I;16"):
        samples = np.asarray(picture)[..., np.newaxis]
        return samples / 257, samples != picture.info.get("transparency")
    alpha = np.asarray(picture.convert("RGBA"))[..., 3:] / 255
    if icc := picture.info.get("icc_profile"):
        plain = picture if picture.mode in ("L", "CMYK") else picture.convert("RGB")
        srgb = ImageCms.createProfile("sRGB")
        picture = ImageCms.profileToProfile(plain, io.BytesIO(icc), srgb, outputMode="RGB")
    return np.asarray(picture.convert("RGB")), alpha


def test_the_samples_are_there():
    """Without any, the test below would only be skipped."""
    assert SAMPLES


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.name)
def test_a_sample_agrees_with_pillow(file, examples, tmp_path):
    if file.name in EXOTIC:
        pytest.skip("patchfind does not read it")
    try:
        colours, alpha = pillows(file)
    except OSError:
        pytest.skip("Pillow does not read it")
    subprocess.run([examples / "decode", file, tmp_path / "seen.png"], check=True)
    seen = np.asarray(Image.open(tmp_path / "seen.png"))
    assert seen.shape[:2] == colours.shape[:2]
    assert abs(seen - (colours * alpha + 255 * (1 - alpha))).mean() <= TOLERANCE
