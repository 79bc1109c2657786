"""Run by either lexdb: print each command's options, each call's parameters and each endpoint's."""

import inspect
import json
from types import SimpleNamespace

import typer

import lexdb
from lexdb.cli.main import build_app
from lexdb.server.app import create_app
from lexdb.server.guard import Access
from lexdb.server.limits import Limits


def commands():
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield name, [option for parameter in command.params for option in parameter.opts if option[0] == "-"]


def calls():
    for name, call in inspect.getmembers(lexdb.Database, inspect.isfunction):
        parameters = inspect.signature(call).parameters.values()
        positional = [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]
        keywords = [each.name for each in parameters if each.kind == each.KEYWORD_ONLY]
        rest = any(each.kind == each.VAR_KEYWORD for each in parameters)
        yield name, {"positional": positional, "keywords": keywords, "takes_any": rest}


def endpoints():
    described = create_app(SimpleNamespace(limits=Limits(), tell=None), Access())._app.openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            names = [parameter["name"] for parameter in operation.get("parameters", [])]
            if body := operation.get("requestBody"):
                model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                names += described["components"]["schemas"][model]["properties"]
            yield f"{method} {path}", names


if __name__ == "__main__":
    print(json.dumps({kind.__name__: dict(kind()) for kind in (commands, calls, endpoints)}))
