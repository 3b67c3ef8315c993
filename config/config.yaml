# The example study. It needs no API key: three small models run on this machine.
title: Three small models on a model-written medical exam

questions:
  - table: example/key.csv
    images: example/images

runs: 3

models:
  SmolLM2 135M:
    provider: local
    id: HuggingFaceTB/SmolLM2-135M-Instruct
    input: ocr
    family: SmolLM
    open_weights: true
    max_tokens: 16
  SmolLM2 360M:
    provider: local
    id: HuggingFaceTB/SmolLM2-360M-Instruct
    input: ocr
    family: SmolLM
    open_weights: true
    max_tokens: 16
  SmolVLM 256M:
    provider: local
    id: HuggingFaceTB/SmolVLM-256M-Instruct
    input: ocr
    family: SmolVLM
    open_weights: true
    max_tokens: 16

manuscript:
  question_source: 24 original questions, written by a language model for this example
