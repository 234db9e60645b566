from matrixbook.plain.autodiff import Node, gradients

STATES = [{"steps": 0}, {"steps": 1}, {"steps": 2}, {"a": -1, "b": 2, "steps": 3}]


def readouts(state, data):
    a, b = Node(state["a"]), Node(state["b"])
    u, v = a * b, a + b
    # A node that has not yet sent its messages acts as a constant.
    u = u if state["steps"] >= 2 else Node(u.value)
    v = v if state["steps"] >= 3 else Node(v.value)
    to_a, to_b = gradients(u * v, [a, b])
    return {
        "L": float((u * v).value),
        "gathered at a": float(to_a),
        "gathered at b": float(to_b),
    }
