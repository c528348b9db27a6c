// For the renderer, the viewer and the decomposer, which are built only for Linux.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace crumple {

std::filesystem::path running_program();

/// Runs a program to its end, and says whether it succeeded. The first word is its path.
bool run_program(std::vector<std::string> words);

/// Puts a program in the place of this one. It returns only if that fails, and `errno` says why.
void become_program(std::vector<std::string> words);

void end_with_parent();

/// By which this process and its children can open a file that has no name.
std::string path_of_open_file(std::FILE* file);

/// Null unless the process has already loaded that library.
void* function_of_loaded(const char* library, const char* name);

/// Empty if the address is in none.
std::filesystem::path library_holding(const void* address);

/// A null value removes the variable.
void set_environment(const char* name, const char* value);

} // namespace crumple
