// A file names other files relative to itself, and a world names them relative to the working folder.
#pragma once

#include "io/real_path.hpp"
#include <filesystem>
#include <string>

namespace crumple {

/// Starts the name of a model that is only in memory.
inline constexpr std::string_view held_prefix = "memory:";

/// Not empty, and no model that is built in or only in memory.
bool names_a_file(const std::string& name);

/// One spelling for a folder: empty for the working folder, relative below it, and elsewhere as it was given. It
/// finds the folders that masks stand for.
std::filesystem::path plain_folder(const std::filesystem::path& folder);

/// The relative path between two folders, to be stored in a file. A folder on it that `to` does not name, such as the
/// working folder, is masked as `~1a2b3c4d`: the hash of its name, which identifies it among its siblings.
std::filesystem::path folder_from(const std::filesystem::path& from, const std::filesystem::path& to);

/// What the world calls a file that a document in `folder` calls `name`.
std::string name_in_world(const std::filesystem::path& folder, const std::string& name);

/// The reverse. An absolute name stays so, unless the file is under `folder` and would move with it.
std::string name_in_folder(const std::filesystem::path& folder, const std::string& name);

/// The world's name for a file, without any folder that the user did not give.
std::string name_as_given(const std::string& name);

/// An absolute folder that no user gave, with a mask for each name.
std::filesystem::path with_masks(const std::filesystem::path& folder);

/// For a folder that a file has named: whatever is written from now on masks its names.
void mark_as_not_given(const std::filesystem::path& folder);

} // namespace crumple
