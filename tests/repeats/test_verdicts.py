"""What two sentences in two files are reported as."""

import pytest

from simba_ls.repeats.differences import conflicting_words
from tests.support import S, corpus, snapshot_of

BACKUPS = "Backups are kept for {} on the main server."
COPIAS = "As cópias de segurança {} guardadas por {} no servidor principal."
YEDEKLER = "Yedekler ana sunucuda {} boyunca {}."


def groups_of(one, other):
    return snapshot_of({"a.md": one, "b.md": other}, find_repeats=True).groups


def kind_of(one, other):
    kinds = {g.kind for pair in ((one, other), (other, one)) for g in groups_of(*pair)}
    return kinds.pop() if len(kinds) == 1 else kinds or None


@pytest.mark.parametrize(
    "other",
    [
        S.replace("drained ", "drained\n"),
        S.upper(),
        "The **pump** must be [drained](how.md) before the first frost of the `season`.",
        "> " + S.replace(" ", "\u00a0", 3),
        "- " + S.rstrip("."),
    ],
)
def test_the_same_words_are_exact(other):
    assert kind_of(S, other) == "exact"


def test_a_line_wrapped_at_a_hyphen_is_exact():
    sentence = S.replace("pump", "well-known pump")
    assert kind_of(sentence, sentence.replace("-", "-\n")) == "exact"


def test_turkish_capitals_are_exact():
    one = "İnce İplik ILIK suda yıkanmalı ve gölgede kurutulmalı."
    assert kind_of(one, "ince iplik ılık suda yıkanmalı ve gölgede kurutulmalı.") == "exact"


@pytest.mark.parametrize(
    "one, other",
    [
        (S, "Before the first frost of the season, the pump must be drained."),
        (S, "The pump has to be drained before the season's first frost."),
        (S, "The pumps must always be drained before the first frost of a season."),
        (S, "Drain the pump before the first frost of the season."),
        (BACKUPS.format("30 days"), BACKUPS.format("thirty days")),
        (BACKUPS.format("one week"), BACKUPS.format("7 days")),
        (BACKUPS.format("half an hour"), BACKUPS.format("30 minutes")),
        (
            "The library closes at 6 pm on every working day.",
            "The library closes at 18:00 on every working day.",
        ),
        (
            "Sales of bicycles rose by 12% in the last quarter.",
            "Sales of bicycles rose by twelve percent in the last quarter.",
        ),
        (BACKUPS.format("1,000 days"), "On the main server, backups are stored for 1000 days."),
        (
            "The colour of the label shows how old the seed is.",
            "The color of the label shows how old the seed is.",
        ),
        (
            "Seeds and tools are locked in the green shed at night.",
            "Tools and seeds are locked in the green shed at night.",
        ),
        (
            COPIAS.format("são", "30 dias"),
            "No servidor principal, as cópias de segurança são mantidas por trinta dias.",
        ),
        (
            "Bu vana kış aylarında her sabah açılmalı.",
            "Kış aylarında bu vana her sabah açılmalıdır.",
        ),
    ],
)
def test_the_same_statement_is_reworded(one, other):
    assert kind_of(one, other) == "reworded"


@pytest.mark.parametrize(
    "one, other",
    [
        (S, S[:-1] + ", and the hoses must be stored indoors."),
        (S, S[:-1] + ", or its housing will not survive the winter."),
        (S, "According to the maker's manual, " + S.lower()),
        ("Backups are kept for 30 days.", BACKUPS.format("30 days")),
        (
            "A bomba deve ser esvaziada antes da primeira geada.",
            "A bomba deve ser esvaziada antes da primeira geada, e as mangueiras ficam no galpão.",
        ),
        (
            "Bu vana kış aylarında her sabah açılmalı.",
            "Bu vana kış aylarında her sabah açılmalı ve akşamları dikkatle kapatılmalı.",
        ),
    ],
)
def test_saying_more_is_contained(one, other):
    assert kind_of(one, other) == "contained"


@pytest.mark.parametrize(
    "one, other, words",
    [
        (S, S.replace("must", "must not"), ("must be", "must not be")),
        (S, S.replace("must", "must never"), ("must be", "must never be")),
        (
            "The gate locks by itself after the last member leaves.",
            "The gate doesn’t lock by itself after the last member leaves.",
            ("locks", "doesn’t lock"),
        ),
        (BACKUPS.format("30 days"), BACKUPS.format("90 days"), ("30 days", "90 days")),
        (
            BACKUPS.format("thirty days"),
            BACKUPS.format("ninety days"),
            ("thirty days", "ninety days"),
        ),
        (
            BACKUPS.format("30 days"),
            BACKUPS.format("twenty-one days"),
            ("30 days", "twenty-one days"),
        ),
        (BACKUPS.format("30 days"), BACKUPS.format("30 weeks"), ("30 days", "30 weeks")),
        (BACKUPS.format("a week"), BACKUPS.format("two weeks"), ("a week", "two weeks")),
        (BACKUPS.format("`30s`"), BACKUPS.format("`90s`"), ("30s", "90s")),
        ("Backups are kept for 30 days.", "Backups are kept for 90 days.", ("30 days", "90 days")),
        (
            "The default size limit of an upload is 10.",
            "The default size limit of an upload is 25.",
            ("10", "25"),
        ),
        (
            "A plot in the garden costs $40 for the whole season.",
            "A plot in the garden costs $45 for the whole season.",
            ("$40", "$45"),
        ),
        (
            "Night watering is enabled by default on every timer.",
            "Night watering is disabled by default on every timer.",
            ("enabled", "disabled"),
        ),
        (
            COPIAS.format("são", "trinta dias"),
            COPIAS.format("são", "cento e vinte dias"),
            ("trinta dias", "cento e vinte dias"),
        ),
        (
            COPIAS.format("são", "30 dias"),
            COPIAS.format("não são", "30 dias"),
            ("segurança são", "segurança não são"),
        ),
        (
            YEDEKLER.format("otuz gün", "saklanır"),
            YEDEKLER.format("kırk beş gün", "saklanır"),
            ("otuz gün", "kırk beş gün"),
        ),
        (
            YEDEKLER.format("30 gün", "saklanır"),
            YEDEKLER.format("30 gün", "saklanmaz"),
            ("saklanır", "saklanmaz"),
        ),
        (
            YEDEKLER.format("30 gün", "saklanıyor"),
            YEDEKLER.format("30 gün", "saklanmıyor"),
            ("saklanıyor", "saklanmıyor"),
        ),
        (
            YEDEKLER.format("30 gün", "tutulacak"),
            YEDEKLER.format("30 gün", "tutulmayacak"),
            ("tutulacak", "tutulmayacak"),
        ),
        (
            YEDEKLER.format("30 gün", "silinebilir"),
            YEDEKLER.format("30 gün", "silinemez"),
            ("silinebilir", "silinemez"),
        ),
        (
            "Bu vana kış aylarında her sabah açılmalı.",
            "Bu vana kış aylarında her sabah açılmamalı.",
            ("açılmalı", "açılmamalı"),
        ),
        (
            "Kış aylarında ana vanayı her sabah açın.",
            "Kış aylarında ana vanayı her sabah açmayın.",
            ("açın", "açmayın"),
        ),
        (
            "Bu depodaki su içmek için her zaman uygundur.",
            "Bu depodaki su içmek için her zaman uygun değildir.",
            ("uygundur", "uygun değildir"),
        ),
        (
            "La bomba debe vaciarse antes de la primera helada del año.",
            "La bomba no debe vaciarse antes de la primera helada del año.",
            ("bomba debe", "bomba no debe"),
        ),
    ],
)
def test_another_quantity_or_polarity_is_a_conflict(one, other, words):
    assert kind_of(one, other) == "conflict"
    assert conflicting_words(*groups_of(one, other)[0].sentences) == words


@pytest.mark.parametrize(
    "one, other",
    [
        (S, S.replace("pump", "hose")),
        (S, S.replace("before", "after")),
        (S, S.replace("must", "may")),
        (
            "Press the red button to stop the conveyor belt at the end of the shift.",
            "Press the green button to start the conveyor belt at the end of the shift.",
        ),
        (
            "The installer for Linux copies the program to the shared folder.",
            "The installer for Windows copies the program to the shared folder.",
        ),
        (
            "Call `open_valve` before the timer starts the morning cycle.",
            "Call `close_valve` before the timer starts the morning cycle.",
        ),
        (
            "This option was added to the installer in version 2.4 of the tool.",
            "This option was added to the installer in version 3.1 of the tool.",
        ),
        (
            "Python 3.9 adds support for this syntax in annotations.",
            "Python 3.10 adds support for this syntax in annotations.",
        ),
        (
            "The layout of the beds is shown in Figure 3 of this report.",
            "The layout of the beds is shown in Figure 4 of this report.",
        ),
        (
            "RFC 822 defines the format of the message headers.",
            "RFC 2822 defines the format of the message headers.",
        ),
        (
            "A disposição dos canteiros aparece na Figura 3 deste relatório.",
            "A disposição dos canteiros aparece na Figura 4 deste relatório.",
        ),
        (BACKUPS.format("30 days"), "Logs are kept for 90 days on the main server."),
        (
            "If the valve is open, the timer writes a line to the log.",
            "If the valve is not open, the timer writes a line to the log.",
        ),
        (
            "Members who are trained must sign the book at the gate.",
            "Members who are not trained must sign the book at the gate.",
        ),
        (
            "The script copies the photos from the camera to the laptop.",
            "The script copies the photos from the laptop to the camera.",
        ),
        (
            "The area is $a + b$ when both beds of the plot are planted.",
            "The area is $a - b$ when both beds of the plot are planted.",
        ),
        ("Kedi bütün gün pencerenin önünde uyudu.", "Faiz kararı gelecek hafta açıklanacak."),
        (
            "Кошка весь день спала у большого окна.",
            "Решение по ставке объявят на следующей неделе.",
        ),
        (
            "Насос нужно осушить до первых заморозков этого сезона.",
            "Насос не нужно осушить до первых заморозков этого сезона.",
        ),
    ],
)
def test_different_statements_are_no_finding(one, other):
    assert kind_of(one, other) is None


@pytest.mark.parametrize(
    "text",
    [
        "# " + S,
        "Run the following command to drain the garden pump:\n\n```\ndrain\n```",
        f"[{S}](pump.md)",
        "https://example.org/the/pump/must/be/drained/before/the/first/frost",
        "$$q = k A (h_1 - h_2) / L + a + b + c$$",
        "Water it weekly.",
    ],
)
def test_what_is_not_a_statement_is_no_finding(text):
    assert kind_of(text, text) is None


@pytest.mark.parametrize(
    "frame, one, other",
    [
        ("The front gate is locked at {} every day.", "9 am", "9 pm"),
        ("The upload limit for attachments is {} per message.", "25 MB", "25 GB"),
        ("Each patient receives a dose of {} every morning.", ".5 mg", "5mg"),
        ("Bake the loaf at {} until the crust is dark brown.", "220 °C", "220 °F"),
        ("Parking costs {} in the underground garage.", "5 euros per hour", "5 euros per day"),
        ("Leave the mixture in the fridge for {} before serving.", "an hour", "half an hour"),
        (
            "Leave the mixture in the fridge for {} before serving.",
            "two hours",
            "two and a half hours",
        ),
        ("Delivery takes {} working days within the country.", "3-5", "5-7"),
        ("Applications must be received by {} to be considered.", "15 March", "15 April"),
        (
            "Adults pay {} euros at the gate.",
            "10 euros and children pay 5",
            "5 euros and children pay 10",
        ),
        ("Each team must have at {} four members to enter.", "least", "most"),
        ("The backups on the main server are {} at rest.", "encrypted", "unencrypted"),
        ("The museum {} guided tours in the winter months.", "offers", "no longer offers"),
        ("The council {} for the repair of the old bridge.", "paid", "did not pay"),
        ("Deixe a massa descansar por {} antes de assar o pão.", "uma hora", "uma hora e meia"),
        ("O portão principal fecha às {} durante a semana.", "22h30", "23h"),
        ("Ana kapı hafta içi her akşam saat {} kilitlenir.", "dokuzda", "sekizde"),
        ("Havaalanı servisi otel misafirleri için her zaman {}.", "ücretlidir", "ücretsizdir"),
    ],
)
def test_conflicts_of_measure_and_form(frame, one, other):
    assert kind_of(frame.format(one), frame.format(other)) == "conflict"


@pytest.mark.parametrize(
    "frame, one, other",
    [
        ("This RFC adds {} optional hooks to the build interface.", "two", "three"),
        ("The heater draws a power of 5 {} in standby mode.", "mW", "MW"),
        ("The tank holds about {} litres of rain water.", "10<sup>6</sup>", "106"),
        ("The union voted {} the new pay agreement on Friday.", "for", "against"),
        ("The bridge {} closed to heavy traffic by the council.", "was", "will be"),
        ("The night bus {} at the hospital on public holidays.", "stops", "rarely stops"),
        ("All {} must stop at the security checkpoint.", "vehicles", "vehicles except ambulances"),
        ("The minister {} money from the construction firm.", "took", "denied that he took"),
        ("The teacher {} the students for the wonderful concert.", "thanked", "was thanked by"),
        ("The compiler for {} is installed on every lab machine.", "C", "C++"),
        ("Run `ls {}` to list the files in the current folder.", "-r", "-R"),
        ("{} effective against the new strain of the virus.", "The vaccine is", "Is the vaccine"),
        ("Hızlı tren her sabah {} yolcu taşır.", "Ankara'dan Konya'ya", "Konya'dan Ankara'ya"),
        ("Öğrenciler bitirme ödevini danışmana postayla {}.", "gönderebilir", "göndermelidir"),
        ("Sözleşmenin {} maddesi tarafların karşılıklı yükümlülüklerini düzenler.", "5.", "8."),
    ],
)
def test_a_small_word_can_make_another_statement(frame, one, other):
    assert kind_of(frame.format(one), frame.format(other)) is None


def test_what_is_struck_out_is_not_said():
    assert kind_of(S, S.replace("must", "must ~~not~~")) == "exact"


def test_a_language_without_word_lists_has_exact_repeats():
    sentence = "泵必须在第一次霜冻之前排空，以免管道冻裂。"
    assert kind_of(sentence, sentence) == "exact"


def test_a_list_that_goes_through_cases_is_no_conflict():
    text = f"- {BACKUPS.format('30 days')}\n- {BACKUPS.format('90 days')}"
    assert snapshot_of({"a.md": text}, find_repeats=True).groups == ()


@pytest.mark.parametrize(
    "one, other",
    [(BACKUPS.format("30 days"), BACKUPS.format("90 days")), (S, S.replace("must", "must not"))],
)
def test_two_paragraphs_of_one_file_can_conflict(one, other):
    groups = snapshot_of({"a.md": f"{one}\n\n{other}"}, find_repeats=True).groups
    assert [group.kind for group in groups] == ["conflict"]


def test_the_groups_agree_with_the_labels_of_cstnews():
    from benchmarks.repeats import score

    precision, recall = score(corpus("cstnews"))
    assert precision >= 0.90
    assert recall >= 0.45
