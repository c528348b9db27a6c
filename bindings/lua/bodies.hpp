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
        std::string entity; ///< That has its MeshRenderer: its body, or else one of its own.
        std::string leader; ///< An entity draws one model, so a body's further meshes follow it.
    };

    Status run(std::string_view command, const Json& params);
    Status place(const std::string& entity, Json components, bool exists);
    Result<Mesh> plan(const std::string& name, const Json& body, bool deforms) const;
    void forget(const std::string& name, const std::string& kept_entity);

    control::Session* session_;
    std::map<std::string, Mesh> meshes_;
    std::size_t prune_at_ = 0; ///< Past this many, the meshes whose entities are gone are forgotten.
};

} // namespace crumple::lua
