#include "control/command.hpp"
#include "control/outputs.hpp"
#include "io/path_text.hpp"

namespace crumple::control {
namespace {

Result<StructureState> structure_state(Session& session, const EntityParams& params) {
    return session.world->structure(params.entity);
}

Result<NodeGrid> nodes(Session& session, const EntityParams& params) { return session.world->node_grid(params.entity); }

struct SkinParams {
    Entity entity;
    std::string path;
    bool force = false;

    static Type table() {
        using T = SkinParams;
        return record<T>("", entity_row<&T::entity>(), path_row<&T::path>("The GLB file to write."),
                         force_row<&T::force>());
    }
};

struct SkinResult {
    std::string path;
    std::uint64_t joints = 0;

    static Type table() {
        using T = SkinResult;
        return record<T>("", field<&T::path>("path", "The file that was written.").file(),
                         field<&T::joints>("joints", "One for each node of the grid, in its order."));
    }
};

Result<SkinResult> export_skin(Session& session, const SkinParams& params) {
    CRUMPLE_TRY_ASSIGN(const NodeGrid grid, session.world->node_grid(params.entity));
    const OutputGuard guard(output_rules(session, "export_skin", params.force));
    if (const Status status = session.world->save_skin(params.entity, to_path(params.path)); !status) {
        return status.error().code == ErrorCode::file ? about("path", status.error()) : status.error();
    }
    return SkinResult{params.path, grid.offsets.size()};
}

} // namespace

CommandGroup structure_commands() {
    return {"Structures",
            {command<structure_state>("space3d.structure.state", Effect::reads,
                                      "Gives a SoftBody's size, crush, energy and last pulse."),
             command<nodes>("space3d.structure.nodes", Effect::reads,
                            "Gives the nodes of a SoftBody or a Deformation, for a host that bends meshes itself."),
             command<export_skin>("space3d.structure.export_skin", Effect::writes_file,
                                  "Writes the entity's mesh as a glTF skin whose joints are those nodes.")}};
}

} // namespace crumple::control
