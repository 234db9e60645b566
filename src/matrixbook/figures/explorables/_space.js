// A panel that shows three dimensions and can be turned. Its methods take points as [x, y, z].
function view3d({ reach = 4, title, labels = ["x", "y", "z"], turn = 30, tilt = 20, wide }) {
  const minus = (u, v) => add(u, scale(-1, v));
  const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
  const unit = (v) => scale(1 / norm(v), v);
  const ORIGIN = [0, 0, 0], TINY = 1e-9 * reach, DISTANCE = 7 * reach;
  const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

  // The circle of radius r about `centre` that is perpendicular to `normal`.
  function circle(centre, normal, r, count) {
    const u = unit(AXES.map((axis) => cross(normal, axis)).sort((p, q) => norm(q) - norm(p))[0]), v = cross(unit(normal), u);
    return linspace(0, 2 * Math.PI, count + 1).slice(1).map((t) => add(centre, add(scale(r * Math.cos(t), u), scale(r * Math.sin(t), v))));
  }

  // The part of a point, segment or convex outline on which `height` is not negative.
  function cut(points, height) {
    return points.flatMap((p, i) => {
      const q = points[i + 1] ?? (points.length > 2 ? points[0] : p), a = height(p), b = height(q);
      const crossing = Math.min(a, b) < -TINY && Math.max(a, b) > TINY ? [add(p, scale(a / (a - b), minus(q, p)))] : [];
      return a >= -TINY ? [p, ...crossing] : crossing;
    });
  }

  // Each sheet cuts all else into what is behind it, in it and before it, so that it veils exactly what it should.
  function backToFront(shapes, eye) {
    const sheet = shapes.find((shape) => shape.normal);
    if (!sheet) return shapes.toSorted((a, b) => (a.rank ?? 1) - (b.rank ?? 1));
    const side = dot(sheet.normal, minus(eye, sheet.points[0])) < 0 ? -1 : 1;
    const height = (p) => side * dot(sheet.normal, minus(p, sheet.points[0]));
    const behind = [], within = [], before = [];
    for (const shape of shapes) {
      const low = shape.points.some((p) => height(p) < -TINY), high = shape.points.some((p) => height(p) > TINY);
      if (low) behind.push({ ...shape, points: cut(shape.points, (p) => -height(p)) });
      if (high) before.push({ ...shape, points: cut(shape.points, height) });
      if (!low && !high) (shape.normal ? within : before).push(shape);
    }
    return [...backToFront(behind, eye), ...within, ...backToFront(before, eye)];
  }

  function mount(parent) {
    const width = wide ? 420 : 330, top = title ? 20 : 0, height = wide ? 340 : 310, zoom = (0.43 * height) / reach;
    const svg = make(parent, "svg", { viewBox: `0 0 ${width} ${top + height}`, class: wide ? "turnable wide" : "turnable", tabindex: 0, role: "application", "aria-roledescription": "3-D view, turned with the arrow keys", "text-anchor": "middle", "font-size": 13, fill: INK });
    const frame = make(svg, "g", { "aria-hidden": true }), layer = make(frame, "g");
    if (title) make(frame, "text", { x: width / 2, y: 15 }, title);
    make(frame, "text", { x: width - 4, y: top + height - 5, "text-anchor": "end", "font-size": em(11), fill: GREY, class: "hint" }, "drag to turn");
    let angles = [turn, tilt], shapes = [], captions = [], toward, right, up;

    const nearness = (p) => DISTANCE / Math.max(DISTANCE - dot(p, toward), reach);
    const px = (p) => [width / 2 + zoom * nearness(p) * dot(p, right), top + height / 2 - zoom * nearness(p) * dot(p, up)];
    const outline = (points, attributes) => make(layer, "polygon", { points: points.map(px).join(" "), ...attributes });

    const space = {
      svg,
      clear() {
        [shapes, captions] = [[], []];
        const marks = ticks([0, reach]).filter((t) => 0 < t && t <= 0.76 * reach), edge = marks.at(-1);
        for (const t of marks.flatMap((mark) => [mark, -mark])) {
          space.line([[t, -edge, 0], [t, edge, 0]], { color: LIGHT, width: 0.8, rank: 0 });
          space.line([[-edge, t, 0], [edge, t, 0]], { color: LIGHT, width: 0.8, rank: 0 });
        }
        AXES.forEach((axis, i) => {
          space.line([ORIGIN, scale(reach, axis)], { color: GREY, width: 1, rank: 0 });
          space.line([ORIGIN, scale(-reach, axis)], { color: GREY, width: 0.6, opacity: 0.6, rank: 0 });
          space.text(scale(1.07 * reach, axis), labels[i], { color: GREY });
        });
      },
      line(points, { color = INK, width = 2, dash, opacity = 1, rank } = {}) {
        const pen = { stroke: color, "stroke-width": width, "stroke-dasharray": dash ? "4 3" : "none", opacity };
        const paint = (ends) => make(layer, "polyline", { points: ends.map(px).join(" "), ...pen });
        points.slice(1).forEach((p, i) => shapes.push({ points: [points[i], p], paint, rank }));
      },
      through(direction, { at = ORIGIN, label, ...style } = {}) {
        if (!(norm(direction) > TINY)) return;
        const half = scale(reach, unit(direction));
        space.line([minus(at, half), add(at, half)], style);
        if (label) space.text(minus(at, half), label, { color: style.color, dy: 10 });
      },
      polygon(points, { color = BLUE, opacity = 0.22 } = {}) {
        const normal = points.slice(2).reduce((total, p, i) => add(total, cross(minus(points[i + 1], points[0]), minus(p, points[0]))), ORIGIN);
        if (!(norm(normal) > TINY)) return;
        // The white coat fades what is behind the sheet without darkening the page.
        const paint = (part) => [outline(part, { fill: "#fff", opacity: 0.5 }), outline(part, { fill: color, opacity })];
        shapes.push({ points, normal: unit(normal), paint });
      },
      plane(u, v, { at = ORIGIN, radius = reach, color = BLUE, opacity, label } = {}) {
        const normal = cross(u, v);
        if (!(norm(normal) > 1e-9 * norm(u) * norm(v))) return;
        const rim = circle(at, normal, radius, 48);
        space.polygon(rim, { color, opacity });
        space.line([...rim, rim[0]], { color, width: 1, rank: 0 });
        if (label) space.text(add(at, scale(-0.75 * radius, unit(u))), label, { color });
      },
      dot(point, { color = BLUE, r = 4, opacity = 1, hollow, drop } = {}) {
        const paint = () => make(layer, "circle", { transform: `translate(${px(point)})`, r: r * nearness(point), opacity, fill: hollow ? "none" : color, stroke: hollow ? color : "none", "stroke-width": 1.5 });
        shapes.push({ points: [point], paint, rank: 3 });
        if (drop) space.drop(point, { color });
      },
      drop([x, y, z], { color = GREY } = {}) {
        space.line([[x, y, z], [x, y, 0]], { color, width: 0.9, dash: true, opacity: 0.7 });
        space.dot([x, y, 0], { color, r: 2, opacity: 0.6 });
      },
      arrow(from, to, { color = INK, label, drop, ...style } = {}) {
        const along = minus(to, from);
        if (!(norm(along) > TINY)) return;
        const size = Math.min(12 / zoom, 0.6 * norm(along)), neck = minus(to, scale(size, unit(along)));
        const base = circle(neck, along, 0.38 * size, 12), fill = { fill: color, stroke: color, "stroke-width": 0.5, opacity: style.opacity ?? 1 };
        const paint = () => {
          base.forEach((p, i) => outline([to, p, base.at(i - 1)], fill));
          // The base of the cone shows only when the arrow points away.
          if (dot(along, minus(scale(DISTANCE, toward), neck)) < 0) outline(base, { fill: INK, opacity: 0.35 });
        };
        space.line([from, neck], { color, width: 2.5, ...style });
        shapes.push({ points: [neck], paint, rank: 2 });
        if (drop) space.drop(to, { color });
        if (label) space.text(to, label, { color, size: 15, from });
      },
      corner(at, u, v, { color = INK } = {}) {
        if (!(norm(u) > TINY && norm(v) > TINY)) return;
        const [i, j] = [u, v].map((side) => scale(11 / zoom, unit(side)));
        space.line([i, add(i, j), j].map((p) => add(at, p)), { color, width: 1.2 });
      },
      text: (point, words, style = {}) => captions.push({ point, words, ...style }),
      finish() {
        const [a, b] = angles.map((degrees) => (degrees * Math.PI) / 180);
        toward = [Math.cos(a) * Math.cos(b), Math.sin(a) * Math.cos(b), Math.sin(b)];
        right = [-Math.sin(a), Math.cos(a), 0];
        up = cross(toward, right);
        layer.replaceChildren();
        for (const { points, paint } of backToFront(shapes, scale(DISTANCE, toward))) paint(points);
        for (const { point, words, from, color = INK, size = 13, dx = 0, dy = 0 } of captions) {
          const shaft = from ? minus(px(point), px(from)) : [0, 0];
          const [x, y] = add(px(point), scale(13 / (norm(shaft) || 1), shaft));
          make(layer, "text", { x: x + dx, y: y + dy + size / 3, fill: color, "font-size": em(size), stroke: "#fff", "stroke-width": 3, "stroke-opacity": 0.7, "stroke-linejoin": "round", "paint-order": "stroke" }, words);
        }
        svg.setAttribute("aria-label", `${title ?? "View"}, turned ${Math.round(angles[0])}° and tilted ${Math.round(angles[1])}°`);
      },
      reset: () => (angles = [turn, tilt]),
    };

    const spin = ([across, down]) => {
      angles = [(angles[0] - across) % 360, Math.max(-90, Math.min(90, angles[1] + down))];
      space.finish();
    };
    let last;
    svg.onpointerdown = (event) => {
      svg.setPointerCapture(event.pointerId);
      last = [event.clientX, event.clientY];
    };
    svg.onpointermove = (event) => {
      if (!svg.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
      const now = [event.clientX, event.clientY];
      spin(scale(0.5, minus(now, last)));
      last = now;
    };
    svg.onkeydown = (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!way) return;
      event.preventDefault();
      spin(scale(event.shiftKey ? 15 : 3, way));
    };
    return space;
  }
  return { mount };
}
