"""The round review, through its own links and forms."""

import pytest

from greffier.demo.stage import GM
from greffier.fights import deciding
from tests.greffier.table import ambush, fighter

BOTH = {"gms": [GM, "Dominique"]}


def test_a_clean_round_is_published_from_the_inbox(posting, visit):
    posting.declare_all()
    page = visit(posting).open("/").follow("Relire").press("Publier")
    assert "La réponse est publiée." in page.text
    assert len(posting.replies("round 1")) == 1
    assert posting.where == (2, "collecting")


def test_the_inbox_says_who_is_awaited_and_until_when(table, visit):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.poll()
    assert "On attend Elsa jusqu’au vendredi 8 janvier à 21 h." in visit(table).open("/").text


def test_the_words_that_were_read_are_highlighted(table, review):
    table.post("Camille", f"{'Il pleut sur le pont. ' * 40}\n[action]attaque Gobelin 1[/action]")
    table.poll()
    page = review(table)
    assert "attaque Gobelin 1" in page.all("mark")[0]
    assert "pleut" not in page.all("mark")[0]
    assert len(page.all(".quoted > blockquote")[0]) < 200
    assert page.all(".reading p") == ["Gunther : attaque Gobelin 1"]


def test_a_question_comes_first_and_is_answered_in_one_tap(table, review):
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    table.post("Sacha", "[action]attaque le gobelin[/action]")
    table.poll()
    page = review(table)
    assert page.all(".post header strong") == ["Sacha", "Camille"]
    assert "Elsa Sacha Question à régler" in page.text
    page = page.press("attaque Gobelin 2")
    assert table.gathering.ruled["elsa"].actions[0].target == "gobelin-2"
    assert table.where == (1, "drafted")
    assert "Elsa : attaque Gobelin 2" in page.all(".reading p")[1]


def test_a_correction_keeps_the_dice_and_shows_what_changed(table, review):
    table.declare_all()
    before = {die["label"]: die["face"] for die in table.draft().record["dice"]}
    page = review(table).follow("Corriger").press("Valider", {"line": "posture défensive"})
    assert "Ce qui a changé depuis la version 1" in page.text
    assert "Gunther" in " ".join(page.all(".changes ins"))
    after = {die["label"]: die["face"] for die in table.draft().record["dice"]}
    assert "elsa/toucher" in " ".join(after)
    assert all(before[label] == face for label, face in after.items() if label in before)


def test_an_unreadable_order_comes_back_as_typed(table, review):
    table.declare_all()
    page = review(table).follow("Corriger").press("Valider", {"line": "blablabla"})
    assert page.status == 422
    assert "n’a pas été compris" in page.text
    assert page.value("line") == "blablabla"


def test_npcs_are_ordered_as_a_group(table, review):
    page = review(table).follow("Ordre à un groupe").follow("Peaux-Vertes")
    page.press("Valider", {"line": "attaque Elsa"})
    targets = {name: each.actions[0].target for name, each in table.gathering.ruled.items()}
    assert targets == {"gobelin-1": "elsa", "gobelin-2": "elsa"}


def test_approving_an_outdated_version_is_refused_with_the_difference(posting, review):
    first, _ = posting.declare_all()
    page = review(posting)
    posting.board.edit(first, "[action]posture défensive[/action]")
    posting.poll(reread=True)
    page = page.press("Publier")
    assert page.status == 422
    assert "La version 1 a été remplacée par la version 2" in page.text
    assert page.all(".changes del")
    assert not posting.replies("round 1")


def test_an_edit_found_while_sending_goes_back_to_the_gm(posting, review):
    first, _ = posting.declare_all()
    page = review(posting)
    posting.board.edit(first, "[action]posture défensive[/action]")
    page = page.press("Publier")
    assert "Rien n’est parti" in page.text
    assert "Ce qui a changé" in page.text
    assert not posting.replies("round 1")


def test_a_page_left_open_cannot_approve_the_next_round(posting, review):
    posting.declare_all()
    page = review(posting)
    page.press("Publier")
    posting.clock.advance(hours=1)
    posting.declare_all()
    assert page.press("Publier").status == 422
    assert posting.where == (2, "drafted")


def test_two_gms_never_overwrite_each_other(lay_table, review):
    table = lay_table(**BOTH).start()
    table.declare_all()
    mine, theirs = review(table), review(table, "Dominique")
    theirs.press("Enregistrer le texte", {"text.intro": "Il pleut.", "text.ending": "Fin."})
    mine = mine.press("Enregistrer le texte", {"text.intro": "Il neige."})
    assert "Le round a changé" in mine.text
    assert mine.value("text.intro") == "Il neige."
    assert "Texte enregistré : Il pleut." in mine.text
    assert "Il neige." not in table.text()
    mine.press("Enregistrer le texte")
    assert "Il neige." in table.text()
    assert "Fin." in table.text()


def test_prose_survives_with_a_warning_where_its_outcome_changed(table, review):
    table.declare_all()
    page = review(table).press("Enregistrer le texte", {"text.gunther": "Gunther rugit."})
    page = page.follow("Corriger").press("Valider", {"line": "posture défensive"})
    assert "Gunther rugit." in page.all(".forum")[0]
    assert "le résultat a changé" in page.text
    page = page.press("Enregistrer le texte", {"keep.gunther": True})
    assert "le résultat a changé" not in page.text


def kill_elsa(page):
    return page.follow("Sortie du combat").press(
        "Valider", {"fighter": "elsa", "why": "dead", "when": "after"}
    )


def test_a_characters_death_needs_a_confirmation(posting, review):
    posting.declare_all()
    page = kill_elsa(review(posting))
    assert "Je confirme la mort d’Elsa." in page.text
    assert page.press("Publier").status == 422
    assert not posting.replies("round 1")
    page.press("Publier", {"death": True})
    assert len(posting.replies("round 1")) == 1


def test_the_bbcode_of_a_death_is_handed_over_only_once_confirmed(table, review):
    table.declare_all()
    page = kill_elsa(review(table))
    assert not page.all("#part-1")
    page = page.press("Obtenir le BBCode", {"death": True})
    assert page.root.get_element_by_id("part-1").value == table.draft().parts[0]


def test_a_pasted_reply_is_found_by_rereading(table, review):
    table.declare_all()
    page = review(table)
    table.post(GM, page.root.get_element_by_id("part-1").value)
    assert "La réponse est publiée." in page.press("Relire le sujet").text


def test_closing_reads_the_topic_first(table, review):
    page = review(table)
    table.post("Camille", "[action]attaque Gobelin 1[/action]")
    page.press("Clore le round")
    assert table.draft().record["absent"] == ["elsa"]


def test_reading_a_draft_makes_later_rulings_late(table, review):
    table.declare_all()
    review(table)
    with table.docket() as docket:
        assert docket.round.seen is not None


def test_a_free_action_starts_from_the_players_words_and_can_be_reused(table, review):
    table.post("Camille", "[action]libre : je renverse la table[/action]")
    table.poll()
    page = review(table).follow("Fixer les conditions")
    assert "renverse la table" in page.value("words")
    terms = {"test": "F", "targets": ["gobelin-1", "gobelin-2"], "success.damage": "1d6"}
    page = page.press("Valider", {**terms, "modifier": "-10", "save_as": "Table"})
    set_terms = table.gathering.ruled["gunther"].actions[0].terms
    assert (set_terms.test, set_terms.modifier, set_terms.success.damage) == ("F", -10, "1d6")
    assert set_terms.targets == ("gobelin-1", "gobelin-2")
    again = page.follow("Action libre", -1).follow("Elsa").follow("Table")
    assert again.value("success.damage") == "1d6"


@pytest.mark.parametrize(
    ("title", "typed", "summary"),
    [
        (
            "Bonus ou malus",
            {"fighter": "elsa", "value": "-20", "reason": "pluie"},
            "Elsa · Valeur : -20 · pluie",
        ),
        (
            "Blessures",
            {"fighter": "Peaux-Vertes", "wounds": "3"},
            "Gobelin 2 · Points restants : 3",
        ),
        ("Ajout d’un effet", {"fighter": "elsa", "effect": "prone"}, "Elsa · à terre"),
        ("Renfort", {"member": "orque", "side": "Peaux-Vertes", "count": "2"}, "Nombre : 2"),
        ("Changement de joueur", {"fighter": "elsa", "player": "Camille"}, "joueur : Camille"),
        ("Changement de camp", {"fighter": "elsa", "side": "Traîtres"}, "Camp : Traîtres"),
        ("Choix permanent", {"fighter": "elsa", "choice": "defence.none"}, "ne pas se défendre"),
        ("Fin du combat", {"when": "after"}, "une fois le round joué"),
    ],
)
def test_a_ruling_is_made_listed_and_withdrawn(table, review, title, typed, summary):
    page = review(table).follow(title).press("Valider", typed)
    assert summary in page.text
    made = len(table.gathering.entries)
    page.press("Annuler")
    assert len(table.gathering.entries) == made - 1


def test_a_refused_ruling_names_its_field_in_french(table, review):
    page = (
        review(table).follow("Bonus ou malus").press("Valider", {"fighter": "elsa", "value": "x"})
    )
    assert page.all(".notice.bad")[0].startswith("Valeur :")
    assert page.value("fighter") == "elsa"


@pytest.mark.parametrize("setting", [("forumactif", {})])
def test_the_forums_own_dice_are_shown_and_can_be_entered(table, review):
    table.declare_all()
    table.board.post_dice(table.topic, "Sacha", "D100", [7])
    table.poll()
    page = review(table)
    assert "Sacha lance « D100 » : 7" in page.text
    page.follow("Saisir 7").press("Valider", {"purpose": "hit"})
    entered = [die for die in table.draft().record["dice"] if die["entered"]]
    assert [(die["roller"], die["face"]) for die in entered] == [("elsa", 7)]


def test_markup_in_posts_and_names_stays_text(lay_table, review, visit):
    name = "<img src=x>[b]Grunt"
    table = lay_table().start([*ambush(), fighter(name, "<i>Autres")], title="<script>1</script>")
    table.post("Camille", "<script>alert(1)</script> [action]attaque <b>personne[/action]")
    table.poll()
    gm = visit(table)
    for path in ("/", f"/combats/{table.fight}", f"/combats/{table.fight}/round"):
        page = gm.open(path)
        assert not page.root.cssselect("main script, main img, main b")
    assert "<script>alert(1)</script>" in page.text
    assert name in page.text


def test_a_gm_who_plays_sees_and_changes_nothing(lay_table, visit):
    table = lay_table(gms=[GM, "Camille"]).start()
    table.declare_all()
    camille = visit(table, "Camille")
    page = camille.open(f"/combats/{table.fight}/round")
    assert "Vous jouez dans ce combat" in page.text
    assert not page.all(".forum, .post")
    for path in ("ordre?qui=elsa", "action-libre?qui=elsa", "arbitrage/die"):
        assert camille.open(f"/combats/{table.fight}/{path}").status == 409
    assert "Relire" not in camille.open("/").text


def test_a_published_round_is_reopened_and_corrected(posting, visit):
    posting.play_round()
    page = visit(posting).open(f"/combats/{posting.fight}").press("Rouvrir")
    page = page.follow("Blessures").press("Valider", {"fighter": "elsa", "wounds": "5"})
    assert "Round 1, rectificatif" in page.text
    page = page.press("Publier").follow("Historique")
    assert page.all("section h2") == ["Round 1, rectificatif", "Round 1", "Ouverture"]
    assert "Blessures · Elsa · Points restants : 5" in page.text


def test_the_parts_still_to_paste_can_be_copied(lay_table, review):
    table = lay_table(max_length=2000).start()
    table.declare_all()
    with table.amending() as docket:
        deciding.write(docket, "intro", "La pluie tombe. " * 100)
    table.post(GM, table.draft().parts[0])
    table.poll()
    assert table.where == (1, "sending")
    assert "Copier 2/2" in review(table).text
