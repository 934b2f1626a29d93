"""Every JSON file under PATCHFIND_IIIF is built whole, or refused with the cause.

Each address in a file is turned to a server on this machine. That has one picture for every image,
and one manifest for every member of a collection.
"""

import io
import json
import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from PIL import Image

FOLDER = os.environ.get("PATCHFIND_IIIF")
FILES = sorted(Path(FOLDER).rglob("*.json")) if FOLDER else []
CAUSES = "not a IIIF manifest or collection|there are no images"

pytestmark = pytest.mark.skipif(not FOLDER, reason="needs PATCHFIND_IIIF")


def listed(value):
    return value if isinstance(value, list) else [] if value is None else [value]


def kind(resource):
    return str(resource.get("type") or resource.get("@type")) if isinstance(resource, dict) else ""


def is_image(body):
    names = ["default", "item", "items", "source", "full"]
    inner = [part for name in names for part in listed(body.get(name))] if kind(body) else []
    return kind(body).endswith("Image") or any(map(is_image, inner))


def count_images(manifest):
    canvases = listed(manifest.get("items"))
    canvases += [it for one in listed(manifest.get("sequences"))[:1] for it in one["canvases"]]
    pages = [page for canvas in canvases for page in listed(canvas.get("items"))]
    annotations = [it for canvas in canvases for it in listed(canvas.get("images"))]
    annotations += [it for page in pages for it in listed(page.get("items"))]
    painting = [it for it in annotations if "painting" in str(it.get("motivation") or "painting")]
    return sum(
        is_image(body) for it in painting for body in listed(it.get("body") or it.get("resource"))
    )


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self):
        body = self.server.picture
        if self.path.endswith("/info.json"):
            body = b'{"width": 64, "height": 48}'
        elif self.server.has_members and self.path != "/picture":
            annotation = {"body": {"type": "Image", "id": "/picture"}}
            manifest = {"type": "Manifest", "items": [{"items": [{"items": [annotation]}]}]}
            body = json.dumps(manifest).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, io.BytesIO() as picture:
        Image.effect_mandelbrot((64, 48), (-2, -1, 1, 1), 50).save(picture, "JPEG")
        server.picture = picture.getvalue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(FOLDER)))
def test_a_fixture_is_built_whole_or_refused_with_the_cause(file, server, examples, tmp_path):
    text = file.read_text("utf-8-sig").replace("\\/", "/")
    local = f"http://127.0.0.1:{server.server_port}/"
    # The cookbook's recipes are templates.
    text = re.sub(r"\{\{ *(id\.\w+|site\.\w+) *\}\}", r"http://\1", text)
    (tmp_path / "source.json").write_text(re.sub(r"(?i)https?://", local, text), "utf-8")
    try:
        document = json.loads(text)
    except ValueError:
        document = {}
    server.has_members = kind(document).endswith("Collection")

    command = [examples.parent / "patchfind", "build", "source.json", "--out=site", "--cache=cache"]
    command += ["--method=global:lbp", "--size=32", "--strict"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    indexed = re.search(r"Indexed ([\d,]+) picture", run.stdout)
    pictures = int(indexed[1].replace(",", "")) if indexed else 0
    if kind(document).endswith("Manifest"):
        assert pictures == count_images(document), run.stderr
    elif kind(document) in ("Collection", "sc:Collection"):
        lists = ["items", "members", "manifests", "collections", "first"]
        assert (pictures > 0) == any(document.get(name) for name in lists), run.stderr
    assert pictures > 0 or re.search(CAUSES, run.stderr), run.stderr
    print(f"{kind(document)}: {pictures or run.stderr.strip()}")
