PYTHON ?= $(or $(shell command -v python$$(cat .python-version)),python3)
BIN := .venv/bin
DEMO := --db build/demo.duckdb
DATA := ../shared/data
CORPORA := $(DATA)/nltk/corpora
TRAINING := build/training

.PHONY: demo test lint weights frame-cues models learnt

demo: .venv/installed
	rm -f build/demo.duckdb
	$(BIN)/lexdb ingest $(DEMO) wordnet
	$(BIN)/lexdb tag $(DEMO) --format table --text "He sat on the bank of the river."
	$(BIN)/lexdb tag $(DEMO) --format table --text "The bank raised its interest rates."
	@echo "Adding the encoder english, which takes a few minutes."
	@$(BIN)/python -m pip install --quiet --editable '.[encoder]' \
		&& $(BIN)/lexdb ingest $(DEMO) --encoder english \
		&& $(BIN)/lexdb tag $(DEMO) --format table --text "The bank raised its interest rates." \
		|| echo "The encoder is left out: it needs the package index and the Hugging Face hub."

test: .venv/installed-dev
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The files that ship. Each needs the data that docs/benchmarks.md lists.
weights: .venv/installed-dev
	$(BIN)/python -m scripts.fit_weights

frame-cues: .venv/installed-dev
	$(BIN)/python -m scripts.fit_frame_cues

learnt: $(TRAINING)/installed build/labelled.parquet
	$(TRAINING)/bin/python -m scripts.train_shipped build/labelled.parquet

models: $(TRAINING)/installed
	$(TRAINING)/bin/python scripts/train_analyser

ENCODERS := english english-large multilingual
TRAIN := $(TRAINING)/bin/python -m scripts.train_encoder
STEPS := build/encoders

# Training that was interrupted goes on from its checkpoint in $(STEPS).
encoder-english-large: $(STEPS)/material.pickle.xz $(TRAINING)/installed
	$(TRAIN) english-large

encoder-english encoder-multilingual: encoder-%: $(STEPS)/taught.pickle
	$(TRAIN) $*

$(ENCODERS:%=encoder-%-weights): encoder-%-weights: .venv/installed-dev
	$(BIN)/python -m scripts.fit_encoder_weights $*

build/labelled.parquet: $(STEPS)/taught.pickle
	$(TRAIN) export

$(STEPS)/taught.pickle: src/lexdb/encoder/trained/english-large/learnt.npz $(STEPS)/material.pickle.xz | $(TRAINING)/installed
	$(TRAIN) label

$(STEPS)/material.pickle.xz: $(TRAINING).duckdb
	$(BIN)/python -m scripts.train_encoder.gather $<

$(TRAINING).duckdb: | .venv/installed
	$(BIN)/lexdb ingest --db $@ $(CORPORA)/wordnet.zip $(CORPORA)/omw-1.4.zip $(CORPORA)/semcor.zip $(DATA)/glosstag

# Apart from .venv, since transformers wants an older tokenizers than lexdb does.
$(TRAINING)/installed:
	$(PYTHON) -m venv $(TRAINING)
	$(TRAINING)/bin/python -m pip install --quiet --editable . numba==0.68.1 torch==2.16.0 transformers==5.27.1
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
