"""The units that a text is cut into."""

from discourse_plugins.structures.layers.layer import SpanLayer, register_layer


@register_layer
class Sentences(SpanLayer):
    name = "sentences"
    unit = "sentence"


@register_layer
class Edus(SpanLayer):
    """Elementary discourse units: the clauses that are the leaves of the RST tree."""

    name = "edus"
    unit = "EDU"
    comes_with = ("sentences",)
