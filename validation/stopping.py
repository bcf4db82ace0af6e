"""The fixed stopping rules: annotate up to the quota, then validate what is in doubt."""

from validation.evidence import Need, Outcome, State, Tally
from validation.policy import Policy, Scoring
from validation.scoring import Counted, leaders, tally


def _places_left(each: Tally, policy: Policy) -> int:
    if policy.scoring == Scoring.ANNOTATIONS:
        return 0
    return policy.validations - each.agreements - each.disagreements


def one_answer(counted: Counted, policy: Policy) -> Outcome:
    tallies = tally(counted.annotations + counted.validations, policy.scoring)
    if counted.annotators < policy.quota:
        need = Need(annotations=policy.quota - counted.annotators)
    elif len(tallies) > 1:
        places = {answer: _places_left(each, policy) for answer, each in tallies.items()}
        need = Need(validations={answer: left for answer, left in places.items() if left})
    else:
        need = Need()
    if not tallies:
        return Outcome((), 0.0, State.UNANSWERED, tallies, 0, need)

    support = sum(max(each.score, 0) for each in tallies.values())
    for each in tallies.values():
        each.probability = max(each.score, 0) / support if support else 0.0
    answers = leaders(tallies)
    confidence = tallies[answers[0]].probability
    state = State.AMBIGUOUS if len(answers) > 1 else State.PROVISIONAL if need else State.CLOSED
    decisions = len(counted.annotations) + len(counted.validations)
    return Outcome(answers, confidence, state, tallies, decisions, need, 0.0 if need else 1 - confidence)


def many_answers(counted: Counted, policy: Policy) -> Outcome:
    """Each interpretation stands alone: accepted or rejected at a score, and validated while between."""
    tallies = tally(counted.annotations + counted.validations, policy.scoring)
    annotations = policy.quota - counted.annotators
    validations = {}
    for answer, each in tallies.items():
        support = each.annotations + each.agreements
        each.probability = (support + 1) / (support + each.disagreements + 2)
        if each.score >= policy.accept_score:
            each.state = State.ACCEPTED
        elif each.score <= policy.reject_score:
            each.state = State.REJECTED
        elif annotations:
            each.state = State.PROVISIONAL
        elif left := _places_left(each, policy):
            each.state = State.PROVISIONAL
            # Ask only as many at once as could be needed to decide it.
            nearest = min(policy.accept_score - each.score, each.score - policy.reject_score)
            validations[answer] = min(left, int(nearest))
        else:
            each.state = State.UNCERTAIN
    need = Need(annotations, validations)
    accepted = tuple(sorted(answer for answer, each in tallies.items() if each.state == State.ACCEPTED))
    confidence = min((tallies[answer].probability for answer in accepted), default=0.0)
    state = State.UNANSWERED if not tallies else State.PROVISIONAL if need else State.CLOSED
    decisions = len(counted.annotations) + len(counted.validations)
    return Outcome(accepted, confidence, state, tallies, decisions, need)
