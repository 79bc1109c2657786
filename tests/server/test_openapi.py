"""Schemathesis: no request that the specification suggests gets a 5xx, or an answer of another shape."""

import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis(server, tmp_path):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        str(server.base_url.join("/openapi.json")),
    ]
    options = [
        "--seed",
        "1",
        "--max-examples",
        "15",
        "--phases",
        "examples,coverage,fuzzing",
        "--checks",
        CHECKS,
    ]
    result = subprocess.run([*command, *options], capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"Tested: {len(server.get('/openapi.json').json()['paths'])}" in result.stdout
