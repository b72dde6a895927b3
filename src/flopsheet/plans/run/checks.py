"""What deserves a second look in any run, be it a scenario, a quote or a load."""

from types import SimpleNamespace
from typing import Any

from flopsheet.catalog.lookups import figure_or
from flopsheet.engine.logic import fails, figure_in_words, is_not, is_word, number_or, text, when
from flopsheet.engine.ops import all_of, any_of, is_whole
from flopsheet.engine.steps import Steps
from flopsheet.functions.forecasting.forecast import LONG_SEQUENCE
from flopsheet.functions.forecasting.method import DISTILL, RL
from flopsheet.plans.run.fleet import is_within
from flopsheet.plans.run.inputs.words import AUTO, NO, NONE, TYPED

TOO_BIG = "It does not fit in memory"
#: The label of a check that the sheets refer to.
ON_TIME = "It meets the deadline"
#: A typed MFU of RL is questioned from this many times the forecast.
FAR_ABOVE = 1.5


def add_checks(given: SimpleNamespace, run: Steps, applies: Any) -> None:
    def warn(label: str, holds: Any, advice: Any, rank: int = 1) -> None:
        run.warn(label, when(applies, holds, False), advice, rank=rank)

    mend = when(
        run.fewest_gpus > 0,
        text("Use ", figure_in_words(run.fewest_gpus), " GPUs or more."),
        "No fleet is enough in this layout: split the model further, or shorten the sequences.",
    )
    needed, usable = (figure_in_words(number_or(gb, 0), 1) for gb in (run.memory_gb, run.usable_gb))
    warn(
        "It fits in memory",
        is_word(run.fits, NO),
        text(f"{TOO_BIG}: each GPU needs ", needed, " GB of the ", usable, " usable. ", mend),
        rank=0,
    )
    allowed = number_or(run.days_allowed, run.days)
    taken, given_days = figure_in_words(run.days, 1), figure_in_words(allowed, 1)
    warn(
        ON_TIME,
        fails(is_within(run.days, allowed)),
        text("It misses the deadline: it takes ", taken, " days of the ", given_days, " allowed."),
        rank=0,
    )
    warn(
        "Long sequences are costed in full",
        all_of(
            is_word(run.mfu_from, TYPED),
            is_word(given.attention, "none"),
            run.seq_len > LONG_SEQUENCE,
        ),
        "The extra work of such long sequences is left out. Set Attention counted, or use an "
        "expected MFU.",
    )
    is_forecast = is_not(run.mfu_from, TYPED)
    warn(
        "The training batch keeps all GPUs busy",
        all_of(
            is_forecast,
            run.batch_tokens / run.gpus < run.microbatch_share * (1 - 1e-9),
            run.least_tokens <= 0,
        ),
        "The global batch is too small to give every GPU work: use a larger batch, or fewer GPUs.",
    )
    warn(
        "The GPU count suits the layout",
        all_of(is_forecast, fails(is_whole(run.gpus / run.least_gpus))),
        text(
            "The layout takes ",
            figure_in_words(run.least_gpus),
            " GPUs for each copy of the model: use a multiple of that, or type another layout.",
        ),
        rank=2,
    )
    warn(
        "The GPUs' connection is fast enough",
        all_of(run.method_is_tuning > 0, run.linked_gpus <= 1, run.zero_stage >= 3, run.gpus > 1),
        "The model is split over GPUs that are connected only by PCIe, which is slow.",
    )
    is_rl = run.rl_sequences > 0
    warn(
        "RL has enough memory to generate",
        all_of(is_rl, run.gpus < run.rl_tensor * run.method_halves),
        text(
            "Little memory is left for generating responses, so it may be far slower or not fit. "
            "Use ",
            figure_in_words(run.rl_tensor * run.method_halves),
            " GPUs or more.",
        ),
    )
    warn(
        "RL's MFU allows for generation",
        all_of(is_rl, is_word(run.mfu_from, TYPED), run.mfu > FAR_ABOVE * run.forecast_mfu),
        "RL spends much of its time generating, at a far lower MFU than is typed. Clear the MFU.",
    )
    warn(
        "The inputs suit the training method",
        any_of(
            all_of(is_not(given.lora_rank, AUTO), run.lora_rank <= 0),
            all_of(is_not(given.teacher_params, NONE), is_not(given.method, DISTILL)),
            all_of(is_not(given.response_tokens, NONE), is_not(given.method, RL)),
        ),
        "A LoRA rank, a teacher or response tokens is given, but this method has no use for it.",
        rank=2,
    )
    warn(
        "GPUs are counted as whole chips",
        figure_or(given.gpu, "devices", 1) > 1,
        "Software lists this chip as two devices, but GPUs and prices here are whole chips. To "
        "count devices, choose its half on the Hardware sheet.",
        rank=2,
    )
