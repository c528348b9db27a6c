// Reading hints from the names of nodes, materials and files.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace crumple {

using Words = std::initializer_list<std::string_view>;

/// In lower case: `WheelFL_02` gives `wheel`, `fl` and `02`.
std::vector<std::string> words_of(std::string_view name);

/// Whether one of `words` is a whole word of the name.
bool has_word(std::string_view name, Words words);

/// Whether one of `stems` is anywhere in the name, whatever its case and punctuation.
bool mentions(std::string_view name, Words stems);

} // namespace crumple
