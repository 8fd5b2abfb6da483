"""See, Play and Balance, with mouse and keyboard."""

import json

from page import InABrowser
from studio import WARRIOR

# In 4 steps, jabbing gives 4 * 3, and one windup and smash 2 * 3 + 10; two give 20.
BOXER = """digraph {
  act [kind=choice]; jab, windup, smash [kind=converter]; power, damage [kind=pool]
  act -> jab [weight=3]; act -> windup [weight=2]; act -> smash [weight=1]
  jab -> damage [weight=3]; windup -> power -> smash; smash -> damage [weight=10] }"""
# It deals 2 or 6, and 3 on average.
THIEF = """digraph { stab [kind=source]; luck [kind=gate]; hit, crit [kind=converter]
  damage [kind=pool]; stab -> luck; luck -> hit [weight=0.75]; luck -> crit [weight=0.25]
  hit -> damage [weight=2]; crit -> damage [weight=6] }"""
DAMAGE = ".see [data-amount=damage]"


class Classes(InABrowser):
    def setUp(self):
        super().setUp()
        for name, text in [("warrior", WARRIOR), ("thief", THIEF), ("boxer", BOXER)]:
            self.write(f"{name}.dot", text)


class See(Classes):
    def test_charts_follow_a_slider_beside_the_saved_version(self):
        page = self.open("warrior.dot", view="see")
        slider = "[data-knob='warrior.power'] [type=range]"
        page.wait(f"{DAMAGE} strong|84")
        end = page.point(slider, 0.8)
        page.drag(page.point(slider, 0.15), end, lets_go=False)
        power = int(page.wait(slider))
        self.assertGreater(power, 7)
        page.wait(f"{DAMAGE} strong|{12 * power}")
        page.wait(f"{DAMAGE} .was|saved 84")
        self.assertFalse(self.studio.documents()[0]["is_unsaved"])
        page.mouse("Released", end, button="left", clickCount=1)
        page.keys("ArrowRight")
        page.wait(f"{DAMAGE} strong|{12 * (power + 1)}")
        self.save()
        self.assertEqual(self.read("warrior.dot"), WARRIOR.replace("=7", f"={power + 1}"))
        page.wait_gone(".was")

    def test_two_economies_share_a_chart_and_measures_need_no_syntax(self):
        page = self.open("warrior.dot", "thief.dot", view="see")
        page.wait(f"{DAMAGE} .colour-1 .bars")
        warrior, thief = page.texts(f"{DAMAGE} .legend strong")
        self.assertEqual(warrior, "84")
        # The deviation of the mean is sqrt(30 * 3 / 1000).
        self.assertAlmostEqual(float(thief), 90, delta=1.2)
        page.click("button|Add a measure")
        page.choose("dialog [name=statistic]", "until it reaches")
        page.fill("dialog [name=level]", "14", "Enter")
        self.assertEqual(page.wait(".tile.measure strong|5"), "5")
        page.fill(".see [name=steps]", "10", "Enter")
        page.wait(f"{DAMAGE} strong|28")

    def test_a_failing_job_says_why_and_the_page_goes_on(self):
        page = self.open("warrior.dot", view="see")
        page.fill(".see [name=steps]", "many", "Enter")
        page.wait(".see .error|'many' is not a number")
        page.fill(".see [name=steps]", "5", "Enter")
        page.wait(f"{DAMAGE} strong|14")

    def test_a_report_is_exported(self):
        page = self.open("warrior.dot")
        page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.outside))
        page.click("button|Report")
        report = self.outside / "warrior-report.html"
        page.until(report.exists, "the download")
        self.assertRegex(report.read_text(), r"(?s)<html.*damage.*\b84\b")


class Play(Classes):
    def holds(self, name, amount):
        self.page.until(lambda: self.page.texts(f"[data-amount='{name}'] td")[:1] == [str(amount)],
                        f"{amount} {name}")

    def test_step_by_step_and_animated(self):
        page = self.open("warrior.dot", view="play")
        page.wait(".counter|Step 0 of 30")
        page.click("[aria-label='One step']")
        self.holds("rage", 2)
        page.keys("ArrowRight", "ArrowRight")
        self.holds("damage", 7)
        page.keys("ArrowLeft")
        self.holds("rage", 4)
        page.choose("[name=speed]", "Very fast")
        page.click("#run")
        page.wait(".counter|Step 30 of 30: the end")
        self.holds("damage", 84)

    def test_the_designer_picks_and_asks_the_best_player(self):
        page = self.open("boxer.dot", view="play")
        page.fill(".play [name=steps]", "4", "Enter")
        page.choose("[name=speed]", "Very fast")
        page.wait(".counter|Step 0 of 4")
        page.wait("[data-option=smash]:disabled")
        page.click("button|Ask the best player")
        page.wait(".advice|The best player would take windup. It is proven")
        page.keys("1")
        self.holds("damage", 3)
        # From here on two windups would be one too many.
        page.click("[data-option=windup]")
        self.holds("power", 1)
        page.click("button|Ask the best player")
        self.assertNotIn("windup", page.wait(".advised"))
        page.click("[data-option=smash]")
        self.holds("damage", 13)
        page.click("[data-option=Pass]")
        page.wait(".counter|Step 4 of 4: the end")
        page.choose("[name=player]", "the most damage")
        page.click("[aria-label='From the start']")
        page.click("#run")
        self.holds("damage", 20)

    def test_a_diagram_s_button_is_pressed(self):
        page = self.open(*self.example("potion_shop.xml"), view="play")
        page.choose("[name=speed]", "Very fast")
        page.click("#run")
        page.click("[data-option='Buy garden']")
        self.holds("Gardens", 1)


class Balance(Classes):
    def test_a_pair_is_balanced_and_the_study_runs_from_the_shell(self):
        page = self.open("warrior.dot", "thief.dot", view="balance")
        page.until(lambda: page.texts("[name=goal]") == ["warrior.damage = thief.damage"], "a goal")
        page.click("button|Add goal")
        page.wait(".goal-list .not_met")
        page.click("button|None")
        page.wait(".column|0 knobs chosen")
        page.fill(".varied [data-knob='warrior.power'] [name=from]", "7.1", "Tab")
        page.answer("[name=to]", "9")
        page.wait(".column|1 knob chosen")
        page.click("#balance")
        page.wait(".verdict.met")
        page.click("button|Drop them")
        self.assertFalse(self.studio.documents()[0]["is_unsaved"])
        page.click("#balance")
        page.click("#take")
        page.wait(".goal-list .met")
        page.click("button|Save study")
        page.answer("dialog input", "pair")
        page.wait(".remarks|Saved pair.txt")
        self.assertAlmostEqual(self.mean("warrior.dot", "damage"), 90, delta=90 * 0.053)
        self.assertEqual(self.read("thief.dot"), THIEF)
        self.write("warrior.dot", WARRIOR)
        answer = json.loads(self.geevo("balance", "--options=pair.txt", "-o", "out/",
                                       "--format=json"))
        self.assertEqual([change["name"] for change in answer["changes"]], ["power"])

    def test_a_long_search_leaves_the_page_free_and_can_be_stopped(self):
        self.write("study.txt", "thief.dot\n--goal maximize damage\n--goal sd(damage) = 1e9\n"
                                "--time-limit 1000\n--steps 20000\n")
        page = self.open("study.txt", view="balance")
        page.click("#balance")
        page.wait(".progress .hint|evaluations")
        page.click("[data-view=draw]")
        page.click(".draw .node[data-id=luck] .outline")
        page.fill("[name=node-name]", "fate", "Enter")
        page.wait(".draw [data-id=fate]")
        page.visit(self.studio.address)
        page.click("[data-view=balance]")
        page.click(".progress button|Stop")
        page.wait(".verdict.not_met|stopped early")
        page.wait(".warning|have changed since")
