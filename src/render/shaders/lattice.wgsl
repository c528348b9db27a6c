// Bends vertices by the nodes of a lattice.

struct Node {
    rest: vec4f, // With how crumpled its paint is.
    offset: vec4f, // With how scraped.
}

@group(0) @binding(1) var<storage, read> nodes: array<Node>;

fn cofactors_of(m: mat3x3f) -> mat3x3f {
    return mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

// A trilinear mix, with its derivatives: the edges of the cell there.
struct Mixed {
    value: vec4f,
    edges: mat3x3f,
}

// The four corners of a cell's side, mixed along X and Y, with the derivatives along those.
fn side_of_cell(a: vec4f, b: vec4f, c: vec4f, d: vec4f, share: vec2f) -> mat3x4f {
    let twist = d - c - b + a;
    let along_x = b - a + twist * share.y;
    return mat3x4f(along_x, c - a + twist * share.x, a + (c - a) * share.y + along_x * share.x);
}

fn between_sides(low: mat3x4f, high: mat3x4f, share: f32) -> Mixed {
    let mixed = low + (high - low) * share;
    return Mixed(mixed[2], mat3x3f(mixed[0].xyz, mixed[1].xyz, (high[2] - low[2]).xyz));
}

// `lattice` is the resolution and the first node.
fn bent(vertex: Vertex, lattice: vec4u) -> Vertex {
    let cell = min(vec3u(vertex.lattice_place), lattice.xyz - 2u);
    let share = vertex.lattice_place - vec3f(cell);
    let low = lattice.w + cell.x + lattice.x * (cell.y + lattice.y * cell.z) + vec4u(0u, 1u, lattice.x, lattice.x + 1u);
    let high = low + lattice.x * lattice.y;
    let rest = between_sides(
        side_of_cell(nodes[low.x].rest, nodes[low.y].rest, nodes[low.z].rest, nodes[low.w].rest, share.xy),
        side_of_cell(nodes[high.x].rest, nodes[high.y].rest, nodes[high.z].rest, nodes[high.w].rest, share.xy),
        share.z);
    let moved = between_sides(
        side_of_cell(nodes[low.x].offset, nodes[low.y].offset, nodes[low.z].offset, nodes[low.w].offset, share.xy),
        side_of_cell(nodes[high.x].offset, nodes[high.y].offset, nodes[high.z].offset, nodes[high.w].offset, share.xy),
        share.z);
    let edges = rest.edges + moved.edges;
    var result = vertex;
    result.position += moved.value.xyz;
    result.normal = cofactors_of(edges) * (vertex.normal * rest.edges);
    result.tangent = vec4f(edges * (vertex.tangent.xyz * cofactors_of(rest.edges)), vertex.tangent.w);
    result.wear = vec2f(rest.value.w, moved.value.w);
    return result;
}

