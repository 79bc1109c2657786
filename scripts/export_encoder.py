"""Export a Hugging Face text encoder to a folder that `lexdb ingest --encoder` takes.

pip install torch transformers onnx onnxruntime
python scripts/export_encoder.py sentence-transformers/all-mpnet-base-v2 build/all-mpnet-base-v2
"""

import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoTokenizer


class TokenVectors(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(name, attn_implementation="eager")

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def export(name: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = AutoTokenizer.from_pretrained(name)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    sample = tokenizer(["a short text", "a somewhat longer text"], padding=True, return_tensors="pt")
    inputs = ["input_ids", "attention_mask"]
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch) / "model.onnx"
        torch.onnx.export(
            TokenVectors(name).eval(),
            tuple(sample[key] for key in inputs),
            exported,
            input_names=inputs,
            output_names=["last_hidden_state"],
            dynamic_axes={key: {0: "text", 1: "token"} for key in [*inputs, "last_hidden_state"]},
            dynamo=False,
        )
        quantize_dynamic(exported, folder / "model.onnx", per_channel=True, weight_type=QuantType.QInt8)


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]))
