#pragma once

#include "apps/program.hpp"
#include "io/file.hpp"
#include "io/json.hpp"

#include <array>
#include <sstream>

namespace crumple::test {

using PulseRow = std::array<double, 5>;

class Crash : public testing::Test {
protected:
    Launch launch(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"crash", "--out", "out"});
        return program(std::move(arguments), folder.path());
    }

    void crash(std::vector<std::string> arguments) {
        finished = run_process(launch(std::move(arguments)));
        if (finished.status != 0) {
            throw std::runtime_error(finished.err);
        }
        report = must(read_json_file(folder / "out/report.json"));
    }

    std::string page() const { return must(read_file(folder / "out/report.html")); }

    double number(std::string_view key) const { return std::stod(report.find(key)->text); }

    double speed_change(std::size_t axis) const { return std::stod(report.find("speed_change")->items[axis].text); }

    void measure(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--no-pictures", "--no-animation"});
        crash(std::move(arguments));
    }

    std::vector<PulseRow> pulse() const {
        std::istringstream csv(must(read_file(folder / "out/pulse.csv")));
        std::string line;
        std::getline(csv, line);
        EXPECT_EQ(line, "t_s,accel_g,speed_m_s,travel_m,force_n");
        std::vector<PulseRow> rows;
        while (std::getline(csv, line)) {
            std::istringstream cells(line);
            for (double& cell : rows.emplace_back()) {
                (cells >> cell).ignore();
            }
        }
        return rows;
    }

    void expect_between(std::string_view key, double least, double most) const {
        EXPECT_THAT(number(key), testing::AllOf(testing::Ge(least), testing::Le(most))) << key << " in\n"
                                                                                        << finished.out;
    }

    /// Between the 10th and the 90th percentile of NHTSA's and IIHS's tests, which docs/validation.md lists.
    void expect_among_real_cars(const std::vector<std::string>& model) {
        const auto against = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(), "--against");
            arguments.insert(arguments.begin(), model.begin(), model.end());
            measure(std::move(arguments));
        };
        against({"wall"});
        expect_between("peak_g", 29, 51.3);
        expect_between("dynamic_crush", 0.487, 0.747);
        expect_between("residual_crush", 0.38, 0.58);
        against({"small-overlap"});
        expect_between("peak_g", 22.2, 38.7);
        EXPECT_THAT(-speed_change(2), testing::AllOf(testing::Ge(11), testing::Le(16.1)));
        EXPECT_THAT(-speed_change(0), testing::AllOf(testing::Ge(4.3), testing::Le(8.9)));
        against({"side-pole"});
        expect_between("residual_crush", 0.297, 0.445);
        against({"side-barrier"});
        expect_between("residual_crush", 0.127, 0.199);
        against({"side-barrier", "--kmh", "62"});
        expect_between("residual_crush", 0.136, 0.296);
        against({"roof"});
        expect_between("roof_strength", 4.5, 5.3);
    }

    std::vector<std::string> names(std::string_view key) const {
        std::vector<std::string> all;
        std::ranges::transform(report.find(key)->items, std::back_inserter(all), &Json::text);
        return all;
    }

    TempFolder folder;
    Finished finished;
    Json report;
};

using CrashRealData = Crash;

} // namespace crumple::test
