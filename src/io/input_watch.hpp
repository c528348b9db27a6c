#pragma once

#include <filesystem>
#include <set>

namespace crumple {

using Paths = std::set<std::filesystem::path>;

/// Until the scope ends, it lists the files that this thread reads, and so those that they link to. They nest.
class InputWatch {
public:
    InputWatch();
    ~InputWatch();
    InputWatch(const InputWatch&) = delete;
    InputWatch& operator=(const InputWatch&) = delete;

    const Paths& files() const { return files_; }

    /// For whoever opens a file to read it.
    static void notify(const std::filesystem::path& file);

    /// Until the scope ends, no watch sees what this thread reads.
    class Pause {
    public:
        Pause();
        ~Pause();
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;

    private:
        InputWatch* paused_;
    };

private:
    InputWatch* outer_;
    Paths files_;
};

} // namespace crumple
