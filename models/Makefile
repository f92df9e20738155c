# The recipe of the shipped models. From the repository's top folder:
#
#   make -C models                                      all of them
#   make -C models es-en                                one
#   make -C models WITHOUT="europarl news-commentary"   leave out the corpora that state no licence
#
# DATA holds es-en/train/NAME.es.gz, es-en/dev/NAME.en.gz and so on. A relative
# DATA starts from the top folder, as do the commands below.
DATA ?= ../shared/data
WITHOUT ?=
MODELS := es-en en-es fr-en en-fr de-en en-de
# Under 4 MB with any make of gzip.
SIZE := 3.99MB
# A model into English also learns from the English side of these corpora in the other pairs.
TEXT := globalvoices kyoto-wikipedia mt-geneval news-commentary oldi-seed tatoeba xquad

from = $(firstword $(subst -, ,$@))
to = $(lastword $(subst -, ,$@))
root = $(abspath $(if $(filter /%,$(DATA)),,../)$(DATA))
data = $(root)/$(filter-out en,$(from) $(to))-en
corpora = $(filter-out $(WITHOUT:%=$(data)/train/%.en.gz),$(wildcard $(data)/train/*.en.gz))
text = $(if $(filter en,$(to)),$(filter-out $(corpora),$(wildcard $(patsubst %,$(root)/??-en/train/%.en.gz,$(filter-out $(WITHOUT),$(TEXT))))))

.PHONY: all $(MODELS)
all: $(MODELS)

$(MODELS):
	$(if $(corpora),,$(error no corpora in $(data)/train: set DATA to the folder that docs/data.md describes))
	cd .. && go run ./cmd/treeling train --from $(from) --to $(to) --out models/$@ --quality best --max-size $(SIZE) --credits models/credits.json \
		$(addprefix --dev ,$(wildcard $(data)/dev/*.en.gz)) $(addprefix --text ,$(text)) $(corpora)

# The language detector's table, which treeling.wasm carries.
.PHONY: detector
detector:
	$(if $(wildcard $(root)/??-en/train),,$(error no corpora in $(root): set DATA to the folder that docs/data.md describes))
	cd .. && go run ./train/detector core/detect/table.go \
		$(foreach corpus,tatoeba mt-geneval mozilla-www,$(DATA)/??-en/train/$(corpus).??.gz)
