# `make demo` and `make test` each set up .venv first, which takes some minutes and 7 GB, once.
PYTHON ?= python3
JOBS ?= 2
SHELL := bash
export PATH := $(CURDIR)/.venv/bin:$(PATH)

INSTALLED := .venv/.installed
PLUGIN := --include-package discourse_plugins
DEMO := runs/demo
BUNDLED := discourse_plugins/runtime/bundled_model
LARGE := models/large/discourse_plugins_large/model
# AllenNLP says a great deal, so its output goes to a file, whose end is shown if it fails.
LOGGED = >> $(DEMO)/log.txt 2>&1 || { tail -n 30 $(DEMO)/log.txt; exit 1; }

.PHONY: demo test lint pytest wheel model large-model setup
.NOTPARALLEL:

demo: $(INSTALLED)
	@rm -rf $(DEMO) && mkdir -p $(DEMO)
	@printf '\n== Train a coreference resolver on the sample, then the RST parser that it gates\n'
	allennlp train training_configs/rst_coreffeats.jsonnet -s $(DEMO)/parser $(PLUGIN) \
	  --overrides '{"model.clusters.cross_fit": false}' $(LOGGED)
	@printf '\n== Evaluate it. Twelve short texts show only that the machinery works\n'
	@printf '   The figures are percentages: original Parseval, then RST-Parseval as rst_*\n'
	allennlp evaluate $(DEMO)/parser/model.tar.gz fixtures/sample/test.jsonl $(PLUGIN) \
	  --output-file $(DEMO)/scores.json $(LOGGED)
	@cat $(DEMO)/scores.json
	@printf '\n\n== Predict with it. Expect many wrong labels\n'
	allennlp predict $(DEMO)/parser/model.tar.gz fixtures/sample/edus.jsonl $(PLUGIN) \
	  --silent --output-file $(DEMO)/trees.jsonl $(LOGGED)
	discourse view $(DEMO)/trees.jsonl
	@printf '\n== Analyse raw text with the bundled model, which needs no training and no torch\n'
	echo "Ana left early to catch her train." | discourse parse -
	discourse parse examples/story.txt | discourse view -

test: lint pytest wheel

lint: $(INSTALLED)
	ruff check .
	ruff format --check .
	mypy
	lint-imports

pytest: $(INSTALLED)
	OMP_NUM_THREADS=1 pytest -n 2 --dist loadfile

wheel: $(INSTALLED)
	python .ci/check_install.py

# Each of these trains for hours, and then replaces a shipped model. A stopped run goes on.
# docs/model-card.md names the corpora that they need.
model: runs/bundled_heads/.finished
	$(call ship,$(<D),$(BUNDLED))

large-model: runs/large_heads/.finished
	$(call ship,$(<D),$(LARGE))

# The bundled model learns from the large one's labels, and then from the annotated corpora.
export LABELLED := runs/labelled
export STUDENT := runs/student/exported
runs/student/.finished: $(LABELLED)/.finished
runs/bundled/.finished: $(STUDENT)/manifest.json

$(LABELLED)/.finished: | $(INSTALLED)
	python -m discourse_plugins.training.distillation "$${UNLABELLED:?name the folder of texts}"/*.jsonl \
	  -o $(@D) --jobs $(JOBS)
	touch $@

$(foreach run,student bundled large,runs/$(run)/exported/manifest.json): %/exported/manifest.json: %/.finished
	rm -rf $(@D)
	discourse export $*/model.tar.gz -o $(@D) --float32

# Each model's last stage goes on from the export of the stage before.
runs/bundled_heads/.finished: runs/bundled/exported/manifest.json
runs/large_heads/.finished: runs/large/exported/manifest.json
runs/%_heads/.finished: export START_FROM = $(@D:_heads=)/exported

# AllenNLP writes an archive for an interrupted run too, so another file marks a finished one.
runs/%/.finished: | $(INSTALLED)
	allennlp train training_configs/gum/$*.jsonnet -s $(@D) \
	  $(if $(wildcard $(@D)/model_state_*),--recover,--force)
	touch $@

define ship
	rm -rf $(1)/exported
	discourse export $(1)/model.tar.gz -o $(1)/exported --calibrate "$(GUM)/dev"
	rm -rf $(2) && mv $(1)/exported $(2)
endef

setup: $(INSTALLED)

$(INSTALLED): setup.cfg models/large/pyproject.toml
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable ".[train,dev]" --editable models/large
	.venv/bin/pip install --quiet --no-deps allennlp==2.10.1 allennlp-models==2.10.1
	@# Without this folder, allennlp-models tries at each start to download data that nothing here uses.
	mkdir -p .venv/nltk_data/tokenizers/punkt
	touch $@
