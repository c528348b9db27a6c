#include "render/draw_list.hpp"

#include "assets/texture_slots.hpp"
#include "core/error.hpp"

namespace crumple::render {
namespace {

/// One mesh at one place.
struct Piece {
    Batch batch; ///< Its pipeline is the one for the picture itself.
    InstanceData data;
    Bounds bounds;
    bool casts_shadow = false;
    bool needs_alpha_test = false; ///< In passes that cannot blend.
    bool transmits = false;
    std::size_t rank = 0; ///< Of its mesh, by first appearance among the items.
};

/// A power of two, so that a mesh has few levels of detail. Zero unless it has more triangles than its pixels can show.
float tolerance_of(const Mesh& mesh, const Piece& piece, const View& view) {
    constexpr std::size_t few_indices = 3000;
    constexpr float pixels = 0.7f;
    const float size = length(half_extents(piece.bounds));
    const float pixel = view.pixel * distance(piece.bounds, {});
    if (mesh.indices.size() < few_indices || !mesh.colors.empty() || !mesh.wear.empty() ||
        static_cast<float>(mesh.indices.size()) * square(pixel) <= square(size)) {
        return 0;
    }
    const Affine& place = piece.data.transform;
    const float scale = std::max({length(place.x), length(place.y), length(place.z), 1e-9f});
    return std::ldexp(1.0f, std::ilogb(std::min(pixels * pixel, size / 16) / scale));
}

Piece make_piece(const Instance& instance, const GpuModel::Placement& placement, const RenderItem& item,
                 const Lattices::Added& lattice, Vec3 eye) {
    const GpuModel& model = *instance.model;
    const Mesh& mesh = model.source->meshes[placement.mesh];
    const Material& material = model.source->materials[mesh.material];
    const Vertices& vertices = instance.vertices(placement.mesh);
    const bool is_bent = bends(item.lattice, placement.mesh);
    const Bounds travel = is_bent ? lattice.travel : box_around({}, {});

    Affine to_eye = item.transform;
    to_eye.origin -= eye;
    const Affine transform = to_eye * placement.transform;
    const Color tint = material.tinted ? item.tint.value_or(Color{}) : Color{};
    const bool translucent = material.alpha_mode == AlphaMode::blend || material.transmission > 0 || tint.a < 1;
    return {.batch = {.pipeline = {.program = translucent ? Program::blended : Program::opaque,
                                   .cutout = material.alpha_mode == AlphaMode::mask,
                                   .textured = has_textures(material),
                                   .double_sided = material.double_sided,
                                   .mirrored = determinant(linear_part(transform)) < 0},
                      .vertices = &vertices,
                      .mesh = &model.meshes[placement.mesh],
                      .material = &model.materials[mesh.material],
                      .index_count = static_cast<std::uint32_t>(mesh.indices.size()),
                      .source = &mesh},
            .data = {transform, tint, item.paved ? 1.0f : 0, is_bent ? lattice.place : LatticePlace{}},
            .bounds = transform * Bounds{vertices.bounds.min + travel.min, vertices.bounds.max + travel.max},
            .casts_shadow = material.transmission < 0.5f && tint.a >= 0.5f,
            .needs_alpha_test = material.alpha_mode != AlphaMode::opaque,
            .transmits = material.transmission > 0};
}

void append(DrawList& list, std::vector<Batch>& batches, const Piece& piece, const PipelineKey& pipeline) {
    if (batches.empty() || batches.back().vertices != piece.batch.vertices || batches.back().pipeline != pipeline ||
        batches.back().tolerance != piece.batch.tolerance) {
        batches.push_back(piece.batch);
        batches.back().pipeline = pipeline;
        batches.back().first_instance = static_cast<std::uint32_t>(list.instances.size());
    }
    ++batches.back().instance_count;
    list.instances.push_back(piece.data);
}

/// Both faces cast, so that an open sheet has a shadow whichever way it faces.
PipelineKey shadow_pipeline(const Piece& piece) {
    return {Program::shadow, piece.needs_alpha_test, piece.needs_alpha_test && piece.batch.pipeline.textured, true};
}

bool is_ground(const Piece& piece) {
    constexpr float min_half_width = 6; // m
    const Vec3 half = half_extents(piece.bounds);
    return std::min(half.x, half.z) > std::max(min_half_width, 2 * half.y);
}

PipelineKey with_program(PipelineKey key, Program program) {
    key.program = program;
    return key;
}

void add_camera_passes(DrawList& list, const std::vector<Piece>& pieces, const Projection& camera) {
    std::vector<const Piece*> opaque;
    std::vector<const Piece*> translucent;
    for (const Piece& piece : pieces) {
        if (camera.may_see(piece.bounds)) {
            (piece.batch.pipeline.program == Program::opaque ? opaque : translucent).push_back(&piece);
        }
    }
    list.meshes_in_view = opaque.size() + translucent.size();
    for (const Piece* piece : opaque) {
        append(list, list.opaque, *piece, piece->batch.pipeline);
    }
    for (Batch batch : list.opaque) {
        batch.pipeline.program = Program::geometry;
        batch.pipeline.textured = batch.pipeline.textured && batch.pipeline.cutout;
        list.geometry.push_back(batch);
    }

    std::ranges::stable_sort(translucent, std::greater{},
                             [](const Piece* piece) { return length_squared(center(piece->bounds)); });
    for (const Piece* piece : translucent) {
        if (piece->transmits) {
            append(list, list.translucent, *piece, with_program(piece->batch.pipeline, Program::filter));
        }
        append(list, list.translucent, *piece, piece->batch.pipeline);
    }
}

} // namespace

bool is_all_finite(const Affine& transform) {
    return std::ranges::all_of(std::array{transform.x, transform.y, transform.z, transform.origin}, is_finite);
}

bool has_textures(const Material& material) {
    return std::ranges::any_of(assets::texture_slots,
                               [&](const auto& slot) { return (material.*slot.member).image != nullptr; });
}

Result<DrawList> make_draw_list(const Instances& instances, std::span<const RenderItem> items, const View& view) {
    DrawList list;
    std::vector<Piece> pieces;
    // The order of drawing settles ties in depth, so it must not depend on what was uploaded or updated when.
    std::map<const GpuMesh*, std::size_t> ranks;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const auto at_item = [&](const Error& error) { return within("items[" + std::to_string(i) + "]", error); };
        const Result<const Instance*> instance = instances.find(items[i].model);
        if (!instance) {
            return at_item(instance.error());
        }
        if (!is_all_finite(items[i].transform)) {
            return at_item(fail(ErrorCode::range, "transform", "has to be finite"));
        }
        if (const Color tint = items[i].tint.value_or(Color{}); !std::isfinite(tint.r + tint.g + tint.b + tint.a)) {
            return at_item(fail(ErrorCode::range, "tint", "has to be finite"));
        }
        if (const Status fits = check_lattice(items[i].lattice, *(*instance)->model->source); !fits) {
            return at_item(fits.error());
        }
        const Lattices::Added lattice = list.lattices.add(items[i].lattice);
        for (const GpuModel::Placement& placement : (*instance)->model->placements) {
            pieces.push_back(make_piece(**instance, placement, items[i], lattice, view.eye));
            pieces.back().rank = ranks.try_emplace(pieces.back().batch.mesh, ranks.size()).first->second;
            if (Batch& batch = pieces.back().batch;
                batch.vertices == &batch.mesh->vertices && !bends(items[i].lattice, placement.mesh)) {
                batch.tolerance = tolerance_of(*batch.source, pieces.back(), view);
            }
        }
    }
    // Sort by state, to batch draw calls. Floors go last, to reduce overdraw.
    std::ranges::stable_sort(
        pieces, {}, [](const Piece& piece) { return std::tuple(piece.data.paved, piece.batch.pipeline, piece.rank); });

    for (std::size_t i = 0; i < cascade_count; ++i) {
        for (const Piece& piece : pieces) {
            const bool is_covered = i > 0 && view.cascades[i - 1].surrounds(piece.bounds);
            const bool casts = piece.casts_shadow && (view.quality == Quality::full || !is_ground(piece));
            if (casts && !is_covered && view.cascades[i].may_see(piece.bounds)) {
                append(list, list.shadows[i], piece, shadow_pipeline(piece));
            }
        }
    }
    add_camera_passes(list, pieces, view.camera);
    return list;
}

} // namespace crumple::render
