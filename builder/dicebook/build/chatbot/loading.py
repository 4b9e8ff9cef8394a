"""A model's published files, made into one that runs."""

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that weights are published in)
import numpy as np
from safetensors import SafetensorError, safe_open

from dicebook.build.chatbot.hub import CONFIG, WEIGHTS, ModelFiles, locate, unsupported
from dicebook.build.chatbot.vocabulary import TokenizerVocabulary
from dicebook.model.chatbot.asking import Chatbot, context_of
from dicebook.model.chatbot.network import Network, Shape
from dicebook.model.chatbot.record import About, Ids, Question
from dicebook.model.neural.layers import Array

KINDS = ("llama", "qwen2")
MOST_PARAMETERS = 2 * 10**9  # which take 8 GB of memory
EMBEDDING, OUTPUT = "model.embed_tokens.weight", "lm_head.weight"


@dataclass(frozen=True)
class PublishedModel:
    """A model that is known to be of a kind that runs. Its weights are fetched last."""

    files: ModelFiles
    shape: Shape
    sizes: dict[str, tuple[int, ...]]  # of each array that it must have
    vocabulary: TokenizerVocabulary

    @cached_property
    def revision(self) -> str:
        return self.files.revision

    def context_of(self, question: Question) -> Ids:
        return context_of(question, self.vocabulary, self.shape)

    def weights(self) -> dict[str, Array]:
        try:
            with safe_open(self.files.path(WEIGHTS), "numpy") as file:
                found = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
        except SafetensorError:
            raise unsupported(self.files.name, f"its {WEIGHTS} is damaged or cut short") from None
        for name, size in self.sizes.items():
            if name not in found or found[name].shape != size:
                raise unsupported(self.files.name, f"its {name} is not as its {CONFIG} says")
        return found

    def load(self) -> Chatbot:
        shape, weights = self.shape, self.weights()
        parameters = sum(each.size for each in weights.values())
        sizes = (parameters, shape.vocabulary, shape.layers, shape.width, shape.context)
        weights.setdefault(OUTPUT, weights[EMBEDDING])
        about = About(self.files.name, self.revision, *sizes)
        return Chatbot(about, Network(shape, weights), self.vocabulary)


def published(wanted: str) -> PublishedModel:
    files = locate(wanted)
    config = files.settings(CONFIG)
    try:
        if fault := fault_in(config):
            raise unsupported(files.name, fault)
        shape = shape_of(config)
        sizes = sizes_of(shape, config)
    except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        raise unsupported(files.name, f"its {CONFIG} is not complete ({error})") from None
    if (count := sum(map(prod, sizes.values()))) > MOST_PARAMETERS:
        why = f"it has {count:,} parameters, and the most is {MOST_PARAMETERS:,}"
        raise unsupported(files.name, why)
    stops = config.get("eos_token_id", [])
    vocabulary = TokenizerVocabulary(files, stops if isinstance(stops, list) else [stops])
    return PublishedModel(files, shape, sizes, vocabulary)


def turning_of(config: dict[str, Any]) -> dict[str, Any]:
    """Older and newer files keep these settings in different places."""
    return config | dict(config.get("rope_scaling") or config.get("rope_parameters") or {})


def fault_in(config: dict[str, Any]) -> str:
    """Whatever would make `Network` give wrong chances."""
    if (kind := config.get("model_type")) not in KINDS:
        return f"it is of the kind '{kind}', and only {' and '.join(KINDS)} are understood"
    turning = turning_of(config)
    unusual = {
        "compressed weights": "quantization_config" in config,
        "stretched positions": turning.get("rope_type", turning.get("type"))
        not in (None, "default"),
        "a sliding window": config.get("use_sliding_window"),
        "a bend other than SiLU": config.get("hidden_act", "silu") != "silu",
    }
    return next((f"it uses {what}" for what, used in unusual.items() if used), "")


def shape_of(config: dict[str, Any]) -> Shape:
    width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
    return Shape(
        vocabulary=int(config["vocab_size"]),
        width=width,
        layers=int(config["num_hidden_layers"]),
        heads=heads,
        key_heads=int(config.get("num_key_value_heads") or heads),
        head_size=int(config.get("head_dim") or width // heads),
        context=int(config["max_position_embeddings"]),
        slowest_turn=float(turning_of(config).get("rope_theta", 10_000)),
        least_spread=float(config.get("rms_norm_eps", 1e-6)),
    )


def sizes_of(shape: Shape, config: dict[str, Any]) -> dict[str, tuple[int, ...]]:
    width, inner = shape.width, int(config["intermediate_size"])
    queries, keys = shape.heads * shape.head_size, shape.key_heads * shape.head_size
    block = {
        "input_layernorm": (width,),
        "self_attn.q_proj": (queries, width),
        "self_attn.k_proj": (keys, width),
        "self_attn.v_proj": (keys, width),
        "self_attn.o_proj": (width, queries),
        "post_attention_layernorm": (width,),
        "mlp.gate_proj": (inner, width),
        "mlp.up_proj": (inner, width),
        "mlp.down_proj": (width, inner),
    }
    sizes = {EMBEDDING: (shape.vocabulary, width), "model.norm.weight": (width,)}
    if not config.get("tie_word_embeddings"):
        sizes[OUTPUT] = sizes[EMBEDDING]
    for layer in range(shape.layers):
        sizes |= {f"model.layers.{layer}.{name}.weight": size for name, size in block.items()}
    return sizes
