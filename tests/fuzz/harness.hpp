// A harness hands one input to a parser, and uses what comes out. docs/limits.md says how to run them.
#pragma once

#include "core/error.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace crumple::fuzz {

enum class Syntax { text, cbor };

struct Harness {
    Syntax syntax = Syntax::text;
    /// Inputs to start from. Each is accepted.
    std::vector<std::string> (*seeds)() = nullptr;
    /// A refusal is a good answer. A fault aborts or throws.
    Status (*run)(std::string_view input, const std::filesystem::path& folder) = nullptr;
};

Harness gltf_harness();
Harness obj_harness();
Harness stl_harness();
Harness tire_harness();
Harness hull_harness();
Harness mesh_harness();
Harness commands_harness();
Harness log_harness();
Harness mcp_harness();
Harness world_harness();
Harness net_harness();

/// Runs it in a new temporary folder, outside which it can read and write nothing.
Status run_confined(const Harness& harness, std::string_view input);

/// Throws unless it holds.
void require(bool holds, std::string_view fact);

/// Throws if the call was refused.
void require(const Status& status);
template <class T> T required(Result<T> result) {
    require(result ? Status() : result.error());
    return *std::move(result);
}

/// An input may hold a second file after this byte, so that each is mutated without upsetting the other's length.
inline constexpr char separator = '\f';

struct Files {
    std::string_view first, second;
};
Files split(std::string_view input);

/// Without waiting for the disk.
std::filesystem::path put(const std::filesystem::path& path, std::string_view bytes);

/// The files of a folder of the checkout whose paths end so, in order.
std::vector<std::string> source_files(std::string_view folder, std::string_view ending);

} // namespace crumple::fuzz
