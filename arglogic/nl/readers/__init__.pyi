from .llm import LLMReader as LLMReader
from .paraphrase import THRESHOLD as THRESHOLD
from .paraphrase import merge_paraphrases as merge_paraphrases
from .reading import Reader as Reader
from .reading import as_reader as as_reader
from .reading import concurrency as concurrency
from .reading import read as read
from .reading import read_one as read_one
