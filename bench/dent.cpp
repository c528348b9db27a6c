// One impact and one settling step, against a scalar loop over all the vertices that gives the same bits.
#include "dent.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "models/deform/deformed_model.hpp"
#include "platform/float_mode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace crumple::bench {
namespace {

constexpr int rounds = 21;

/// A car that meets a wall at 56 km/h.
struct Crash {
    deform::SkinPtr skin;
    Bounds body;
    DeformDesc desc;
    Impact impact;

    deform::FoldsPtr at(std::uint64_t frame, Simd simd) const {
        const deform::Dents dents{{&impact, 1}, desc, body, frame};
        return fold(*skin, {.dents = &dents}, simd);
    }
};

Result<Crash> crash_of(const Model& model) {
    CRUMPLE_TRY_ASSIGN(deform::SkinPtr skin,
                       deform::Skin::make(assets::baked(model, std::vector(model.nodes.size(), true))));
    const ModelInfo info = model_info(model);
    const Bounds body{info.min, info.max};
    const Vec3 half = half_extents(body);
    const Vec3 end{0, 0, 0.75f * half.z};
    return Crash{std::move(skin),
                 body,
                 {.regions = {{{center(body) + end, scaled(half, {1, 1, 0.25f}), 1.3f},
                               {center(body), scaled(half, {1, 1, 0.4f}), 0.6f, 0.3f},
                               {center(body) - end, scaled(half, {1, 1, 0.25f}), 1.2f}}}},
                 {{center(body).x, body.min.y + 0.5f, body.max.z}, {0, 0, -1}, 0.81f, 1.2f, {0.88f, 0.35f, 0}}};
}

/// How many vertices have moved, provided that both systems agree on every one.
Result<std::size_t> count_moved(const deform::DeformedModel& model, const deform::DeformedModel& scalar) {
    std::size_t moved = 0;
    for (const DeformedMesh& mesh : model.meshes()) {
        const DeformedMesh& other = *std::ranges::find(scalar.meshes(), mesh.mesh, &DeformedMesh::mesh);
        if (!std::ranges::equal(mesh.positions, other.positions) || !std::ranges::equal(mesh.normals, other.normals)) {
            return fail(ErrorCode::invalid_mesh, "", "the two systems disagree about mesh {}", mesh.mesh);
        }
        const std::vector<Vec3>& rest = model.skin().model->meshes[mesh.mesh].positions;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            moved += rest[i] == mesh.positions[i] ? 0 : 1;
        }
    }
    return moved;
}

Status measure(const std::string& bench, const std::string& title, const Model& model, Simd simd, Report& report) {
    CRUMPLE_TRY_ASSIGN(const Crash crash, crash_of(model));
    const Model& rest = *crash.skin->model;
    deform::DeformedModel one_by_one(crash.skin, Simd::scalar);
    // After these, every cell has changed.
    const std::size_t nodes = crash.skin->grid.rest.size();
    const auto elsewhere =
        std::make_shared<const deform::Folds>(deform::Folds{std::vector(nodes, splat(9)), std::vector<Vec2>(nodes)});
    deform::DeformedModel dented(crash.skin, simd);
    const auto hit_and_settle = [&](deform::DeformedModel& target) {
        target.show(crash.at(0, simd));
        target.show(crash.at(1, simd));
    };
    hit_and_settle(dented);

    // The systems take turns, so that a slow spell of the machine falls on both.
    Timings crumple;
    Timings first;
    std::array<Timings, 2> scalar;
    for (int round = 0; round < rounds; ++round) {
        dented.show(nullptr);
        crumple.add([&] { hit_and_settle(dented); });
        deform::DeformedModel fresh(crash.skin, simd);
        first.add([&] { hit_and_settle(fresh); });
        for (std::uint64_t frame = 0; frame < scalar.size(); ++frame) {
            one_by_one.show(elsewhere);
            scalar[frame].add([&] { one_by_one.show(crash.at(frame, Simd::scalar)); });
        }
    }
    CRUMPLE_TRY_ASSIGN(const std::size_t moved, count_moved(dented, one_by_one));
    report.rows.push_back({bench, "crumple", 1, "impact", crumple.median()});
    report.rows.push_back({bench, "scalar", 1, "impact", scalar[0].median() + scalar[1].median()});
    report.notes.push_back(fmt::format("{}: {}. {} of {} vertices move. The first hit, which also copies the meshes "
                                       "that it touches, takes {:.0f} µs.",
                                       bench, title, moved, model_info(rest).vertices, first.median() / 1000));
    return {};
}

} // namespace

Status dent(const std::filesystem::path& data, Simd simd, Report& report) {
    CRUMPLE_TRY_ASSIGN(const Model builtin, load_model("builtin:car_body"));
    const std::filesystem::path concept_car = data / "models/car-concept-quantized.glb";
    if (std::error_code ignored; std::filesystem::exists(concept_car, ignored)) {
        CRUMPLE_TRY_ASSIGN(const Model model, load_model(concept_car));
        CRUMPLE_TRY(measure("dent", "the concept car", model, simd, report));
    } else {
        CRUMPLE_TRY_ASSIGN(const deform::SkinPtr fine,
                           deform::Skin::make(assets::baked(builtin, std::vector(builtin.nodes.size(), true)), {},
                                              {.is_creased = false}));
        const std::vector<assets::PlacedModel> copies(9, {"copy", fine->model.get()});
        CRUMPLE_TRY(measure("dent", "nine built-in cars in one place, as the concept car is missing",
                            assets::merged(copies), simd, report));
    }
    return measure("dent-builtin", "the built-in car", builtin, simd, report);
}

} // namespace crumple::bench
