// `sdk.physics.spawn` and `sdk.graphics.mesh`. They translate to commands, so they are checked and logged like any
// other.
#pragma once

#include "control/session.hpp"

namespace crumple::lua {

class Bodies {
public:
    explicit Bodies(control::Session& session) : session_(&session) {}

    /// Makes the body, or makes it anew, which repairs it and keeps its picture.
    Status spawn(const std::string& name, Json body);
    Status mesh(const std::string& name, Json mesh);

    /// Brings the meshes that follow a body to where it is now, and removes those whose body is gone.
    void move_followers();

private:
    struct Mesh {
        std::string entity;    ///< That has its MeshRenderer: its body, or else one of its own.
        std::string leader;    ///< A body's further meshes that stay rigid are entities that follow it.
        bool is_extra = false; ///< One that deforms is among its body's `extra_meshes`, in the order of their names.
    };

    Status run(std::string_view command, const Json& params);
    Status place(const std::string& entity, Json components, bool exists);
    Result<Mesh> plan(const std::string& name, const Json& body, bool deforms) const;
    /// The body's `extra_meshes` as they are now, with `extra` in the place of the one named `name`. Null takes that
    /// out.
    Json extras_with(const std::string& body, const std::string& name, Json extra) const;
    /// Its DeformableMesh as it is now, with these.
    Json deformable_with(const std::string& body, Json extras) const;
    Status add_extra(const std::string& name, const std::string& body, Json renderer, const Json& nodes);
    void forget(const std::string& name, const Mesh& kept);

    control::Session* session_;
    std::map<std::string, Mesh> meshes_;
    std::size_t prune_at_ = 0; ///< Past this many, the meshes whose entities are gone are forgotten.
};

} // namespace crumple::lua
