"""The works that a draft may cite, numbered in the order of citation."""

from collections.abc import Mapping

WORKS = {
    "singh": "Singh AK, et al. Beyond accuracy: a psychometric benchmark and stability analysis of "
    "15 large language models on NEET-PG Medicine questions (2021–2025). J Contemp Clin Pract. "
    "2025;11(12):783–789.",
    "mi-clear": "Park SH, Suh CH, Lee JH, Kahn CE Jr, Moy L. Minimum reporting items for clear "
    "evaluation of accuracy reports of large language models in healthcare (MI-CLEAR-LLM). "
    "Korean J Radiol. 2024;25(10):865–868. doi:10.3348/kjr.2024.0843.",
    "tesseract": "Smith R. An overview of the Tesseract OCR engine. In: Ninth International "
    "Conference on Document Analysis and Recognition (ICDAR 2007). IEEE; 2007. p. 629–633. "
    "doi:10.1109/ICDAR.2007.4376991.",
    "wilson": "Wilson EB. Probable inference, the law of succession, and statistical inference. "
    "J Am Stat Assoc. 1927;22(158):209–212. doi:10.1080/01621459.1927.10502953.",
    "tango": "Tango T. Equivalence test and confidence interval for the difference in proportions "
    "for the paired-sample design. Stat Med. 1998;17(8):891–908.",
    "holm": "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat. "
    "1979;6(2):65–70.",
    "westfall": "Westfall PH, Young SS. Resampling-based multiple testing: examples and methods "
    "for p-value adjustment. New York: Wiley; 1993.",
    "liang": "Liang KY, Zeger SL. Longitudinal data analysis using generalized linear models. "
    "Biometrika. 1986;73(1):13–22. doi:10.1093/biomet/73.1.13.",
    "fleiss": "Fleiss JL. Measuring nominal scale agreement among many raters. Psychol Bull. "
    "1971;76(5):378–382. doi:10.1037/h0031619.",
    "rasch": "Rasch G. Probabilistic models for some intelligence and attainment tests. Danish "
    "Institute for Educational Research; 1960.",
    "snakemake": "Mölder F, Jablonski KP, Letcher B, et al. Sustainable data analysis with "
    "Snakemake. F1000Res. 2021;10:33. doi:10.12688/f1000research.29032.2.",
    "R": "R Core Team. R: a language and environment for statistical computing. Version {R}. "
    "Vienna: R Foundation for Statistical Computing. https://www.R-project.org/.",
    "lme4": "Bates D, Mächler M, Bolker B, Walker S. Fitting linear mixed-effects models using "
    "lme4. J Stat Softw. 2015;67(1):1–48. doi:10.18637/jss.v067.i01.",
    "emmeans": "Lenth R, Piaskowski J. emmeans: estimated marginal means, aka least-squares "
    "means. R package version {emmeans}. doi:10.32614/CRAN.package.emmeans.",
    "mirt": "Chalmers RP. mirt: a multidimensional item response theory package for the R "
    "environment. J Stat Softw. 2012;48(6):1–29. doi:10.18637/jss.v048.i06.",
}


class References:
    def __init__(self, versions: Mapping[str, str]) -> None:
        self._versions = versions
        self._numbers: dict[str, int] = {}

    def cite(self, work: str) -> str:
        return f"[{self._numbers.setdefault(work, len(self._numbers) + 1)}]"

    def entries(self) -> list[str]:
        return [
            f"{number}.\t{WORKS[work].format_map(self._versions)}"
            for work, number in self._numbers.items()
        ]
