// Code in the manual is taken from examples/, where the build compiles it and tests run it.
//
// A block that is fenced as one of `languages` has to come from one file there. It may be indented differently, and may
// skip lines of the file wherever it has an empty line.
#include "io/file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <map>
#include <sstream>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

// A fence's name, and the ending of its files.
const std::map<std::string, std::string> languages{{"c", ".c"},       {"cpp", ".cpp"},   {"csharp", ".cs"},
                                                   {"hpp", ".hpp"},   {"cmake", ".txt"}, {"lua", ".lua"},
                                                   {"python", ".py"}, {"ts", ".mts"}};

Lines lines_of(const fs::path& file) {
    Lines lines;
    std::istringstream text(must(read_text_file(file)));
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line.erase(0, line.find_first_not_of(' ')));
    }
    return lines;
}

bool is_excerpt(const Lines& block, const Lines& file) {
    auto place = file.begin();
    for (auto first = block.begin(); first != block.end();) {
        const auto last = std::find(first, block.end(), "");
        place = std::search(place, file.end(), first, last);
        if (place == file.end()) {
            return false;
        }
        place += last - first;
        first = last == block.end() ? last : last + 1;
    }
    return true;
}

std::vector<fs::path> files_in(const fs::path& folder, const std::string& ending) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ending) {
            files.push_back(entry.path());
        }
    }
    return files;
}

struct Report {
    int blocks = 0;
    std::vector<std::string> strays; ///< As `page:line`.
};

Report check_manual(const fs::path& root) {
    std::vector<fs::path> pages = files_in(root / "docs", ".md");
    pages.push_back(root / "README.md");
    Report report;
    for (const fs::path& page : pages) {
        const Lines lines = lines_of(page);
        for (auto fence = lines.begin(); fence != lines.end(); ++fence) {
            if (!fence->starts_with("```") || !languages.contains(fence->substr(3))) {
                continue;
            }
            const Lines block(fence + 1, std::find(fence, lines.end(), "```"));
            const auto holds_block = [&](const fs::path& file) { return is_excerpt(block, lines_of(file)); };
            ++report.blocks;
            if (std::ranges::none_of(files_in(root / "examples", languages.at(fence->substr(3))), holds_block)) {
                report.strays.push_back(page.filename().string() + ':' + std::to_string(fence - lines.begin() + 1));
            }
        }
    }
    return report;
}

std::vector<std::string> strays_in(std::string_view page) {
    const TempFolder tree;
    tree.write("README.md", "");
    tree.write("docs/page.md", page);
    tree.write("examples/a.py", "def main():\n    one()\n    two()\n    three()\n");
    return check_manual(tree.path()).strays;
}

TEST(Snippets, all_code_in_the_manual_is_in_a_file_of_examples) {
    const Report report = check_manual(source_path(""));
    EXPECT_THAT(report.strays, IsEmpty()) << "copy these blocks from examples/, line for line";
    EXPECT_GT(report.blocks, 5);
}

TEST(Snippets, a_block_may_lose_its_indent_and_skip_at_an_empty_line) {
    EXPECT_THAT(strays_in("```python\none()\ntwo()\n```\n```python\none()\n\nthree()\n```\n```sh\nls\n```\n"),
                IsEmpty());
}

TEST(Snippets, a_block_that_has_drifted_is_caught) {
    for (const char* const block :
         {"python\none(1)", "python\none()\nthree()", "python\ntwo()\n\none()", "lua\none()"}) {
        EXPECT_THAT(strays_in(std::string("Text\n```") + block + "\n```\n"), ElementsAre("page.md:2")) << block;
    }
}

} // namespace
} // namespace crumple::test
