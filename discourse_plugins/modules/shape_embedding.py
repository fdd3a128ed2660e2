"""What an encoder is told of a word beside its wordpieces."""

from torch import Tensor, nn

from discourse_plugins.inputs.block_roles import PROSE, ROLES
from discourse_plugins.inputs.words import SHAPE_COUNT


class ShapeEmbedding(nn.Embedding):
    """Embeds a word's capitals and the gap before it, and with `block_roles` its kind of block.

    It takes the numbers of `with_roles`. All rows start at zero, which leaves a pretrained encoder
    as it was, and a role that training never shows has no effect.
    """

    def __init__(self, dim: int, block_roles: bool) -> None:
        super().__init__(SHAPE_COUNT, dim, padding_idx=0)
        self.roles = nn.Embedding(len(ROLES), dim, padding_idx=PROSE) if block_roles else None
        for parameter in self.parameters():
            nn.init.zeros_(parameter)

    def forward(self, shapes: Tensor) -> Tensor:
        vectors = super().forward(shapes % SHAPE_COUNT)
        return vectors if self.roles is None else vectors + self.roles(shapes // SHAPE_COUNT)
