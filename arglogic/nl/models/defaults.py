"""The models that are used unless others are named."""

DEFAULT_LLM = "gpt-5.4-mini"
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
SIDE_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
"""Finding the side takes only two calls a text and counts for much, so it gets a larger model."""

REVISIONS = {
    DEFAULT_ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    DEFAULT_JUDGE: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    SIDE_MODEL: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
}
