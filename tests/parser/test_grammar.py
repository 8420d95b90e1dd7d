"""Turns of French that a keyword search would misread, one case for each."""

from dataclasses import replace

import pytest

from tests.parser.fight import BRAWL, DUEL, GRUNT, GUNTHER, declaration, reading, said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Il détache de sa ceinture une vieille masse.", "draw"),
        ("Je tire ma révérence, puis mon sabre.", "draw"),
        ("Je prends une flèche et l'ajuste sur la corde.", "reload"),
        ("Je passe le tour à recharger.", "reload"),
        ("Il ne put s'empêcher de frapper.", "attack>grunt"),
        ("C'est l'orque qui va tâter de ma hache.", "attack>grunt"),
        ("Je jette un œil à l'orque et je recule.", "move"),
        ("Je recule sous le porche.", "move"),
        ("Je bondis de côté pour éviter sa hache et je frappe.", "attack>grunt"),
        ("Je me mets à cogner près de la porte.", "attack>grunt"),
        ("La hache tournoie deux fois et s'abat sur l'orque.", "attack>grunt"),
        ("Je lui donne des coups de hache.", "swift_attack>grunt"),
        ("Au tour précédent, j'ai tiré, maintenant je recharge.", "reload"),
        ("Je dégaine. Je frapperai quand il sera là.", "draw"),
        ("Il ne restait plus un bruit.\nElle se relève.", "stand"),
        ("La puanteur le frappa. Gunther recule.", "move"),
        ("J'ai mal partout. Posture défensive.", "defensive_stance"),
        ("Un coup d'estoc, puis je recule.", "attack>grunt move"),
        ("Je frappe l'orque, c'est possible ?", "attack>grunt"),
        ("je commence a rechargé", "reload"),
        ("Je lève les bras en signe de reddition.", "yield"),
        ("J'envoie quand même ma pierre sur l'orque.", "shoot>grunt"),
        ("il crache et ce relève", "stand"),
        ("Je recule. Le prochain tour je charge.", "move"),
        ("Il se releva et saisi sa hache.", "stand draw"),
        ("jme releve", "stand"),
        ("je me desangage", "disengage"),
        ("Nous nous relevons.", "stand"),
        ("Je te couvre, je tire sur l'orque.", "shoot>grunt"),
        ("Il n'en porta pas moins un coup à l'orque.", "attack>grunt"),
        ("Il n'arrête pas de frapper l'orque.", "attack>grunt"),
        ("Il a la charge du convoi. Il recharge.", "reload"),
        ("Je risque de le toucher. Je recule.", "move"),
        ("Pas assez de cases pour charger. Je frappe l'orque.", "attack>grunt"),
        ("Je monte en selle. Charger, ce sera au prochain tour.", "mount"),
        ("Le javelot que je gardais quitte ma main.", "shoot>grunt"),
        ("Il balance un tabouret à travers la salle, sur l'orque.", "shoot>grunt"),
        ("Il cogne l'orque avec la crosse de son arbalète.", "attack>grunt"),
        ("*ferme les yeux et récite son sort de protection, les ombres l'entourant*", "cast"),
        ("gunther sort sa dague et essaie de planter l'orque", "draw attack>grunt"),
        ("Je tire sur l'orque et advienne que pourra :?", "shoot>grunt"),
        ("J'ai cessé d'attaquer et j'ai reculé.", "move"),
        ("Je n'ai pas hésité à frapper.", "attack>grunt"),
        ("J'ai frappé l'orque, prêt à parer.", "attack>grunt parry"),
        ("Je frappe l'orque de tout à l'heure.", "attack>grunt"),
        ("Ma main sort de ma manche et je lance un sort sur l'orque.", "cast>grunt"),
        ("La flèche s'en va chercher le cœur de l'orque.", "shoot>grunt"),
        ("Une lance de glace jaillit vers l'orque.", "cast>grunt"),
        ("Je m'interdis toute attaque et je recule.", "move"),
        ("Vous tirez votre épée et vous vous relevez.", "draw stand"),
        ("Tirez sur l'orque ! Je recule.", "move"),
        ("Vous frappez l'orque, moi je recule.", "move"),
        ("Je pousse ma dague dans son œil, en détournant la tête.", "attack>grunt"),
        ("Dans ma tête, je charge. Dans les faits, je recule.", "move"),
        ("Observation n° 21.\nJe recule.", "move"),
        ("[sort]Guérison, cible Grunt[/sort]", "cast>grunt"),
        ("*ACTION* se relever, frapper Grunt", "stand attack>grunt"),
        ("[list][*]Mouvement (devant le dortoir)\n[*]Parade[/list]", "move parry"),
        ("Je me relève.\nEDIT : j'avais écrit « et je charge Grunt »", "stand"),
        ("Je charge une balle dans le pistolet.", "reload"),
        (
            "Je frappe l'orque.\n[size=85]\"Charge d'abord, recharge ensuite.\"[/size]",
            "attack>grunt",
        ),
        ("Il pleut.\nN.B. : rechargement, tout le round.", "reload"),
        ("[action=1]se relever[/action][action=2]dégainer[/action]", "stand draw"),
        ("[Sort : Faux de Morr | Cible : Grunt | Ingrédient : oui]", "cast>grunt"),
        ("La terre a bu ton sang. Elle va te le rendre.", "?unread"),
    ],
)
def test_prose_is_read_by_its_grammar(text, expected):
    assert said(text, [replace(GUNTHER, sex=None), GRUNT]) == expected


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("Pour mémoire : désengagement", "disengage"),
        ("Att. Grunt / par.", "attack>grunt parry"),
        ("en vrai c juste une charge", "charge>grunt"),
        ("Trois cases, et un coup à l'orque", "move attack>grunt"),
        ("Tir sur Grunt, précédé d'une visée", "aim shoot>grunt"),
        ("Attaque sur Grunt et après parade", "attack>grunt parry"),
        ("Tir sur Grunt, Tir de précision +2", "shoot>grunt"),
        ("Je cours, deux déplacements", "move move"),
        ("Parade. Elsa, tire sur Grunt !", "parry"),
        ("Désengagement. J'ai hésité avec visée + tir.", "disengage"),
        ("Rechargement. Tir au R5.", "reload"),
        ("Comme au tour précédent, j'attaque Grunt", "attack>grunt"),
        ("Test d'Escalade pour monter au mât", "skill"),
        ("1) se lever 2) mouvement vers le pont", "stand move"),
        ("2 att sur Grunt", "swift_attack>grunt"),
        ("Attaque sur Grunt, pas de charge", "attack>grunt"),
        ("Je recule de 2 cases, je suis pas au contact", "move"),
        ("Je me barre, mais en désengagement", "disengage"),
        ("Attaque sur Grunt + parade, je file au boulot", "attack>grunt parry"),
        ("Rechargement.\nRound prochain : visée et tir", "reload"),
        ("Manteau d'ombre sur moi", "cast"),
        ("Mouvement jusqu'à Elsa, puis prière de soin sur elle", "move cast>elsa"),
        ("Je focalise et j'envoie tout sur Grunt", "cast>grunt"),
        ("Elsa, tu peux charger Grunt", ""),
        ("Bon courage avec Grunt", ""),
        ("Charge sur Grunt, si j'ai pas assez de cases je fais un mouvement", "charge>grunt"),
        ("Je fais feu sur Grunt, +10 grâce à ma visée du round 1", "shoot>grunt"),
        ("Charge sur Grunt. Elsa, si tu peux, désengage-toi", "charge>grunt"),
        ("Une prière, soit le soin sur Elsa soit l'armure sur moi", "?undecided"),
        ("Sort : Sursis\nCible : Elsa\nJe reste là, tant pis pour Grunt.", "cast>elsa"),
        ("Ma fille était malade", ""),
        ("Seulement 3 cases : mouvement + attaque sur Grunt", "move attack>grunt"),
        ("2 mouvements vers la fontaine, j'ai le droit ?", "move move"),
        ("Assommé encore 3 rounds", ""),
        ("Ça dépend. S'il approche je frappe, s'il recule je charge.", "?undecided"),
    ],
)
def test_a_summary_is_told_from_the_remarks_around_it(summary, expected):
    assert said(f"Il pleut.\n[hrp]{summary}[/hrp]", DUEL) == expected


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Le gobelin 1 mord Elsa. Je frappe l'autre.", "g2"),
        ("Je frappe le premier des deux gobelins.", "g1"),
        ("Je frappe la peau-verte, le gobelin 2.", "g2"),
    ],
)
def test_a_target_is_found_from_the_names_around_it(text, target):
    assert declaration(text).actions[0].target == target


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Je passe sur son flanc (C5)\n2. Attaque sur Grunt", "move attack>grunt"),
        ("[b]I.[/b] Ajuster mon coup\n[b]II.[/b] Coup de bâton, Grunt", "aim attack>grunt"),
        ("1. Il pleut.\n2. Il neige.\nJe recule.", "move"),
        ("✦ Tirer ma dague ✦ Frapper Grunt ✦", "draw attack>grunt"),
        ("[Mouvement] derrière les cages [Sort] Maladresse [Cible] Grunt", "move cast>grunt"),
        ("Tour 4 | Gunther | Mouvement (pont) | Parade", "move parry"),
        ("{carreau : Grunt} {sortir l'épée}", "shoot>grunt draw"),
        ("{fin du rechargement} {visée}", "reload aim"),
        ("Action 1 : recharge\nAction 2 : suite de la recharge", "reload"),
        ("Action complète : se désengager\nSort : aucun", "disengage"),
        ('Il pleut.\n[quote="Actions du round"]Tir sur Grunt[/quote]', "shoot>grunt"),
        ("[combat]attaque Grunt ; parade[/combat]", "attack>grunt parry"),
        ("[action]chage sur Grunt[/action]", "charge>grunt"),
        ("[action]Escalade du grand arbre[/action]", "skill"),
        ("=== ACTIONS ===\nse lever\naller au puits", "stand move"),
        ("=== ACTIONS ===\nse lever\nzinzinuler", "?unknown_action"),
        ("- viser (demi)\n- attaquer Grunt (demi)", "aim attack>grunt"),
        ("[b]action[/b] désengagment", "disengage"),
        ("Tour 1 : Dégainer > Avancer jusqu'à la meule", "draw move"),
        ("[sort un couteau de lancer] [le lance sur Grunt]", "draw shoot>grunt"),
        ("[Incantation - Malefoudre - Grunt]", "cast>grunt"),
        ("@MJ donc une att sur Grunt puis mvt vers la grille", "attack>grunt move"),
        ("Nota : je consacre mes deux demi-actions à me déplacer", "move move"),
        ("(pas d'attaque : Intimidation sur Grunt)", "skill"),
        ("HRP : je redescends les marches et je frappe Grunt", "move attack>grunt"),
        ("HRP : je dégaine et j'attends Grunt en parade", "draw parry"),
        ("VISER puis FRAPPER → Grunt", "aim attack>grunt"),
        ("R2 : encoche / tir (Grunt)", "reload shoot>grunt"),
        ("Je vais jusqu'à Elsa et je lui fais un bandage (compétence)", "move skill"),
        ("[act]Couteau de lancer -> Grunt[/act]", "shoot>grunt"),
        ("Je frappe Grunt.\n((pardon d'avance si je touche Elsa))", "attack>grunt"),
        ("Manœuvre : charge sur Grunt", "charge>grunt"),
        ("HRP : je lui fonce dessus, charge sur Grunt", "charge>grunt"),
        ("HRP : je cours me planquer derrière le mur", "move"),
        ("HRP : j'attaque Grunt ensuite je cours vers la sortie", "attack>grunt move"),
        ("Je dégaine.\nHRP : Elsa, à ta place j'attaquerais Grunt", "draw"),
    ],
)
def test_orders_are_found_in_the_layouts_that_players_make_up(text, expected):
    assert said(text, DUEL) == expected


@pytest.mark.parametrize("name", ["le zombie C", "le C", "le zombi C"])
def test_a_letter_tells_fighters_apart_as_a_number_does(name):
    zombies = [replace(GRUNT, id=key, name=f"Zombie {key}", aliases=()) for key in "ABC"]
    assert said(f"[action]attaque {name}[/action]", [GUNTHER, *zombies]) == "attack>C"


def test_a_trait_chooses_between_enemies_and_is_not_sure():
    roster = [*DUEL, replace(GRUNT, id="harpy", name="Harpie", aliases=())]
    found = declaration("Je frappe la saleté volante.", roster)
    assert (found.actions[0].target, found.sure) == ("harpy", False)


def test_a_fighter_called_garde_is_no_guard():
    roster = [*BRAWL, replace(GRUNT, id="guard", name="Garde", aliases=())]
    assert said("Je me mets en garde.", roster) == "parry"
    assert said("Je vais derrière le garde.", roster) == "move"


def test_things_named_without_a_known_verb_give_an_unsure_reading():
    found = declaration("L'orque a droit à mon carreau.", DUEL)
    assert (found.actions[0].kind, found.sure) == ("shoot", False)


@pytest.mark.parametrize(
    "text", ["Ou bien je frappe, ou bien je le laisse.", "Je te laisse choisir, MJ."]
)
def test_a_choice_left_open_is_a_question(text):
    assert said(text, DUEL) == "?undecided"


@pytest.mark.parametrize(
    "text", ["Un pas de côté, et je frappe.", "J'attrape un tabouret et je frappe."]
)
def test_a_flourish_before_a_blow_is_not_sure(text):
    assert not declaration(text, DUEL).sure


def test_talk_of_the_fight_is_not_taken_for_mere_chat():
    assert reading("[hrp]La charge de Grunt m'a fait mal ![/hrp]").story_only
    assert not reading("[hrp]Une charge, ça coûte combien ?[/hrp]").story_only


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[action]attaque Ghrunt[/action]", "attack>grunt"),
        ("Je frappe peut-être Grunt.", "attack>grunt"),
        ("Je me rends.", "yield"),
        ("Nota : je prends le sel (demi-action) et je frappe Grunt", "attack>grunt"),
        ("Il pleut.\n[code]ATT > Grunt\nPARADE[/code]", "attack>grunt parry"),
        ("Je me place devant Elsa (mouvement) et je pare.", "move parry"),
        ("Je panse la plaie de mon bras.\n[action]charge Grunt[/action]", "charge>grunt"),
    ],
)
def test_some_readings_are_right_and_still_for_the_gm_to_check(text, expected):
    assert said(text, DUEL) == expected
    assert not declaration(text, DUEL).sure
