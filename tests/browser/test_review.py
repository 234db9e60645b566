"""Questions in the page, the record of attempts, the review and the checkpoints."""

import json
import os
import re
import subprocess
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from matrixbook.exercises.drills.kit.problem import kinds
from matrixbook.exercises.questions import find, questions
from tests.browser.reader import HEAVY, PATIENCE, Drill, download, load, store, stored
from tools.browser import watch

START = datetime(2027, 3, 1, 12)
INVERSES = "chapters/05-inverses.html"


def record(*attempts):
    """Each attempt is the days since START, and whether it was right."""
    times = [((START + timedelta(days)).timestamp(), right) for days, right in attempts]
    listed = [{"at": int(time * 1000), "right": right} for time, right in times]
    return json.dumps({"version": 1, "attempts": listed})


def rights(page, name):
    raw = stored(page, f"matrixbook:review:{name}") or '{"attempts": []}'
    return [attempt["right"] for attempt in json.loads(raw)["attempts"]]


def choose(card, right):
    fold = card.locator(".choice.right" if right else ".choice:not(.right)").first
    fold.locator("summary").click()
    return fold


def test_a_question_explains_links_and_counts_only_the_first_choice(page, site_url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site_url + INVERSES)
    card = page.locator("section > .question").first
    name = card.get_attribute("data-question")
    expect(card.locator(".choice > p:visible")).to_have_count(0)
    miss = choose(card, right=False)
    expect(choose(card, right=True)).to_contain_text("Right.")
    miss.get_by_role("link").click()
    assert page.locator(":target").count() == 1
    page.reload()
    expect(card).to_contain_text("Your first choice today was a miss.")
    assert rights(page, name) == [False] and not list(filter(HEAVY.search, requests))


def test_a_warm_ups_miss_leads_to_an_earlier_chapter_and_starts_no_review(
    page, site_url
):
    page.goto(site_url + INVERSES)
    page.get_by_text("Three quick questions").click()
    expect(page.locator(".warm-up .question:visible")).to_have_count(3)
    card = page.locator(".warm-up .question").first
    card.get_by_text("I don’t know").click()
    card.locator(".pass a").click()
    page.wait_for_url(re.compile(r"/0[1-4]-\w.*#."))
    page.goto(f"{site_url}review/today.html")
    expect(page.locator(".review-status")).to_contain_text("Nothing yet")


def test_a_drill_counts_a_wrong_answer_once_and_an_unreadable_one_never(page, site_url):
    page.goto(site_url + INVERSES)
    drill = Drill(page.locator(".drill").first)
    field = drill.fields.first
    assert drill.check(["1 2 @ what"]) == "unreadable"
    field.fill("")
    field.press_sequentially("91 92\n93 94\n")
    expect(drill.root).to_have_attribute("data-status", "idle")
    assert rights(page, drill.name) == [] and field.input_value().count("\n") == 2
    field.press("Enter")
    expect(drill.root).to_have_attribute("data-status", "failed")
    assert drill.check() == "passed" and rights(page, drill.name) == [False]
    drill.another(seed := drill.seed + 1)
    assert drill.check() == "passed" and rights(page, drill.name) == [False, True]

    # As if it had come in a file, which holds no HTML.
    page.evaluate(f"localStorage.removeItem('matrixbook:sheet:{drill.name}')")
    page.reload()
    drill.root.scroll_into_view_if_needed()
    expect(drill.root).to_have_attribute("data-seed", str(seed), timeout=PATIENCE)
    expect(field).not_to_have_value("")


def sit(page, misses=()):
    """Do the day's review, and return the ids that it set."""
    status, seen = page.locator(".review-status"), []
    page.evaluate("dispatchEvent(new Event('focus'))")
    while re.match(r"\d+ of", status.text_content()):
        card = page.locator(".review-item > :is(.question, .drill)")
        name = card.get_attribute("data-question") or card.get_attribute("data-drill")
        seen.append(name)
        if not card.get_attribute("data-drill"):
            choose(card, right=name not in misses)
        else:
            expect(card.get_by_text("Show me")).to_be_visible(timeout=PATIENCE)
            expect(card.locator(".label")).to_have_text("With a pencil")
            if name in misses:
                card.get_by_text("Show me").click()
                expect(page.locator(".review-after a")).to_contain_text("chapter 5")
            else:
                assert Drill(card).check() == "passed"
        page.get_by_role("button", name="Next").click()
    return seen


def test_four_months_of_review_on_a_false_clock(page, site_url):
    page.clock.set_fixed_time(START)
    page.goto(site_url)
    expect(page.locator(".due")).to_have_count(0)
    page.goto(site_url + INVERSES)
    exercise = page.locator("[data-exercise]").first.get_attribute("data-exercise")
    store(page, '{"version": 1, "code": "mine"}', f"matrixbook:answer:{exercise}")
    further = page.locator("#going-further .drill")
    beyond = set(further.evaluate_all("all => all.map((e) => e.dataset.drill)"))
    drills, asked = set(kinds("inverses")) - beyond, {q.id for q in find("inverses")}
    page.goto(site_url)
    due = page.locator(".due")
    expect(due).to_have_text(re.compile(r"review: \d+ due, about (9|10) minutes"))
    count = int(re.search(r"\d+", due.text_content())[0])
    due.click()

    hard, days = {min(drills), min(asked)}, defaultdict(list)
    for day in (0, 1, 2, 3, 5, 30, 31, 120):
        page.clock.set_fixed_time(START + timedelta(day))
        seen = sit(page, hard if day < 5 else ())
        assert len(set(seen)) == len(seen) and (day or len(seen) == count)
        for name in seen:
            days[name].append(day)
    assert beyond and set(days) == drills | asked
    for name, listed in days.items():
        assert (listed[1] - listed[0] == 1) == (name in hard), (name, listed)
    page.reload()
    expect(page.locator(".review-status")).to_contain_text("Done for today")
    page.goto(site_url)
    expect(due).to_contain_text("review is done")


def test_the_drill_in_hand_outlasts_a_reload_a_miss_and_midnight(page, site_url):
    name = "linear_systems.small_inverse"
    page.clock.set_fixed_time(START + timedelta(1))
    page.goto(f"{site_url}review/today.html")
    store(page, record((0, False)), f"matrixbook:review:{name}")
    page.reload()
    while page.locator(".review-item > *").get_attribute("data-drill") != name:
        page.get_by_role("button", name="Not now").click()
    drill = Drill(page.locator(".drill"))
    drill.fields.fill("91 92; 93 94", timeout=PATIENCE)
    assert drill.check(["91 92; 93 94"]) == "failed"
    seed = drill.seed
    page.reload()
    expect(drill.fields).to_have_value("91 92; 93 94", timeout=PATIENCE)
    expect(page.locator(".review-after")).to_contain_text("comes back tomorrow")
    page.clock.set_fixed_time(START + timedelta(2))
    page.evaluate("dispatchEvent(new Event('focus'))")
    assert drill.seed == seed and drill.check() == "passed"
    assert rights(page, name) == [False, False]


def test_an_attempt_made_on_a_fast_clock_waits_for_its_day(page, site_url):
    page.clock.set_fixed_time(START)
    page.goto(f"{site_url}review/part-1.html")
    card = page.locator(".question").first
    key = f"matrixbook:review:{card.get_attribute('data-question')}"
    store(page, record((365, False)), key)
    choose(card, right=True)
    expect(page.locator(".checkpoint-result")).to_contain_text("1 of 20 right")


def test_the_review_goes_no_further_than_the_reader_has(page, site_url):
    page.clock.set_fixed_time(START)
    page.goto(f"{site_url}chapters/10-svd.html")
    choose(page.locator("section > .question").first, right=False)
    last = page.locator("section > .question").last.get_attribute("data-question")
    page.goto(f"{site_url}review/today.html")
    page.context.route("**/worker.js*", lambda route: route.abort())
    page.clock.set_fixed_time(START + timedelta(1))
    page.evaluate("dispatchEvent(new Event('focus'))")
    offered = []
    while page.get_by_role("button", name="Not now").is_visible():
        card = page.locator(".review-item > :is(.question, .drill)")
        offered.append(card.get_attribute("data-question"))
        page.get_by_role("button", name="Not now").click()
    assert offered and last not in offered
    assert set(offered) - {None} <= set(questions("svd"))


def test_two_records_merge_without_loss_however_often(page, browser, site_url):
    key, other = (f"matrixbook:review:{q.id}" for q in find("inverses")[:2])
    page.goto(site_url)
    store(page, record((0, True), (3, False)), key)
    store(page, record((1, True)), other)
    page.reload()
    content = download(page).read_bytes()
    with browser.new_context() as context:
        problems, there = watch(context), context.new_page()
        there.goto(site_url)
        store(there, record((0, True), (2, True), (9, True)), key)
        for _ in range(2):
            assert load(there, content) == "Loaded 2 pieces of work."
        whole = record((0, True), (2, True), (3, False), (9, True))
        assert json.loads(stored(there, key)) == json.loads(whole)
        assert json.loads(stored(there, other)) == json.loads(record((1, True)))
    assert problems == []


@pytest.mark.parametrize(
    "raw", ['{"version": 2, "cards": "precious"}', '{"version": 1, "attempts": [null]}']
)
def test_a_record_that_is_not_understood_is_kept_and_so_is_the_new_attempt(
    page, site_url, raw
):
    page.goto(site_url + INVERSES)
    card = page.locator("section > .question").first
    key = f"matrixbook:review:{card.get_attribute('data-question')}"
    store(page, raw, key)
    choose(card, right=True)
    expect(card).to_contain_text("Not saved")
    assert 'keep("review"' in download(page).read_text("utf-8")
    assert stored(page, key) == raw


@pytest.mark.parametrize(
    ("agrees", "words"), [("true", "agreed"), ("false", "not promised")]
)
def test_the_browser_is_asked_to_keep_the_work(page, site_url, agrees, words):
    page.add_init_script(
        f"navigator.storage.persist = async () => (asked = 1, {agrees})"
    )
    page.goto(site_url + INVERSES)
    assert not page.evaluate("window.asked")
    choose(page.locator("section > .question").first, right=True)
    expect(page.locator(".runner-kept")).to_contain_text(f"which has {words}")
    assert page.evaluate("window.asked")


def test_a_checkpoint_says_where_to_start_and_starts_no_review(page, site_url):
    page.goto(f"{site_url}review/part-3.html")
    asked = find("part_3")
    for question in asked:
        card = page.locator(f'[data-question="{question.id}"]')
        choose(card, right=question.chapter not in ("kernels", "graphs"))
    assert sum(a.chapter != b.chapter for a, b in pairwise(asked)) > len(asked) / 2
    page.reload()
    result = page.locator(".checkpoint-result")
    expect(result).to_contain_text(
        f"{len(asked) - 4} of {len(asked)} right. Start with"
    )
    expect(result.get_by_role("link")).to_contain_text(["kernels", "Graphs"])
    page.goto(site_url)
    expect(page.locator(".runner-download")).to_be_enabled()
    expect(page.locator(".due")).to_have_count(0)


def test_nine_months_of_the_scheduler():
    here = Path(__file__).parent
    esbuild = here.parents[1] / "node_modules/.bin/esbuild"
    script = subprocess.check_output([esbuild, here / "months.mjs", "--bundle"])
    zone = os.environ | {"TZ": "America/New_York"}
    days = json.loads(subprocess.check_output(["node"], input=script, env=zone))
    met = defaultdict(list)
    for day in days:
        ids = [item["id"] for item in day["done"]]
        assert day["minutes"] <= 10 and sorted(ids) == sorted(set(day["promised"]))
        for item in day["done"]:
            met[item["id"]].append((day["n"], item["right"]))
    busy = [day["done"] for day in days if day["n"] > 30]
    assert sum(len({i["chapter"] for i in done}) > 1 for done in busy) > 0.9 * len(busy)
    assert sum(len({i["kind"] for i in done}) > 1 for done in busy) > 0.9 * len(busy)
    # What is always missed comes every day, and what is always right ever more seldom.
    assert [n for n, _ in met["0.7"]] == [d["n"] for d in days[met["0.7"][0][0] :]]
    gaps = [b - a for (a, _), (b, _) in pairwise(met["0.8"])]
    assert len(gaps) >= 3 and all(2 * a < b for a, b in pairwise(gaps))
    after = {True: [], False: []}
    for attempts in met.values():
        for (a, right), (b, _) in pairwise(attempts):
            after[right].append(b - a)
    assert 4 * sum(after[False]) / len(after[False]) < sum(after[True]) / len(
        after[True]
    )
    # The backlog after the holiday does not keep out the new chapters.
    assert {f"19.{k}" for k in range(15)} <= set(met)
