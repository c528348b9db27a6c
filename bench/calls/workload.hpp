// What `calls` times. A workload is written once, as commands, with the typed calls of C++ and C that do the same.
#pragma once

#include <crumple/crumple.h>
#include <crumple/world.hpp>

#include <functional>

namespace crumple::bench {

struct Command {
    std::string name;
    std::string params = "{}"; ///< JSON.
};

/// What a program holds between its calls. The subjects are the entities named `e0`, `e1` and so on.
template <class Handle, class Subject, class Moment> struct Client {
    Handle world;
    std::vector<Subject> subjects;
    Moment snapshot;

    std::uint32_t count() const { return static_cast<std::uint32_t>(subjects.size()); }
};

using CppClient = Client<World, Entity, Snapshot>;
using CClient = Client<CrumpleWorld, CrumpleEntity, CrumpleSnapshot>;

/// One call, as each interface makes it.
struct Action {
    std::vector<Command> commands; ///< Several for a call that takes arrays. None if there is no command.
    std::function<Status(CppClient&)> cpp;
    std::function<CrumpleStatus(CClient&)> c; ///< Unset where C has only the commands.
};

struct Workload {
    std::string name;
    std::string unit;
    std::size_t units = 0; ///< In all the actions together.
    std::vector<Action> actions;
    std::vector<Command> before; ///< They run before each round, and are not timed.
    int rounds = 5;
};

/// A world of some size, and the workloads that start from it.
struct Job {
    std::size_t size = 0;
    std::filesystem::path folder; ///< For its files.
    std::size_t subjects = 0;
    std::vector<Workload> workloads;

    std::string file(std::string_view name) const { return (folder / name).string(); }
    std::string saved_world() const { return file("start.world"); }
};

struct Topic {
    std::string_view name; ///< The names of its workloads start with it.
    std::size_t usual_size;
    /// Fills an empty world, and gives the job its workloads.
    Status (*prepare)(World& world, Job& job);
};

std::string subject_name(std::size_t index);

} // namespace crumple::bench
