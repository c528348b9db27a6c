// The examples, as separate processes with a bad network between them.
#include "examples/relay.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

#include <regex>

namespace crumple::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Launch player(std::vector<std::string> arguments, int number, std::uint16_t port) {
    arguments.insert(arguments.end(), {"--player", std::to_string(number), "--port", std::to_string(port)});
    return {arguments};
}

std::uint16_t port_of(Process& host) { return static_cast<std::uint16_t>(std::stoi(host.read_line().substr(5))); }

std::string output_of(Process& process) {
    const Finished finished = process.finish();
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.err, "");
    return finished.out;
}

void expect_bad(const Relay& relay) {
    EXPECT_GT(relay.lost, 20);
    EXPECT_GT(relay.repeated, 5);
    EXPECT_GT(relay.overtaken, 20);
}

TEST(Examples, an_owner_and_two_replicas_of_which_one_joins_late_end_with_the_same_damage) {
    const std::vector<std::string> program{CRUMPLE_REPLICAS, "--players", "3"};
    Process owner(player(program, 0, 0));
    const std::uint16_t port = port_of(owner);
    const Relay first(port);
    const Relay second(port);
    Process early(player(program, 1, first.port()));
    while (owner.read_line() != "second 6") {
    }
    Process late(player(program, 2, second.port()));

    const std::string all = output_of(owner);
    const std::string damage = all.substr(all.find("Car0"));
    EXPECT_THAT(damage, testing::AllOf(HasSubstr("Car5"), Not(HasSubstr(" 0 impacts")),
                                       testing::ContainsRegex("[12] parts lost")));
    EXPECT_EQ(output_of(early), damage);
    EXPECT_EQ(output_of(late), damage);
    expect_bad(first);
    expect_bad(second);
}

TEST(Examples, two_players_of_a_derby_agree_on_hash_and_impacts_after_two_minutes) {
    const std::vector<std::string> program{CRUMPLE_DERBY, "--speed", "4"};
    Process host(player(program, 0, 0));
    const Relay relay(port_of(host));
    Process guest(player(program, 1, relay.port()));

    const std::regex report(R"(frame 7200, hash (\w{16})\n(\d+) impacts\n(\d+) rollbacks\n)");
    const std::array outputs{output_of(host), output_of(guest)};
    std::array<std::smatch, 2> said;
    for (std::size_t i = 0; i < 2; ++i) {
        ASSERT_TRUE(std::regex_match(outputs[i], said[i], report)) << outputs[i];
        EXPECT_GE(std::stoi(said[i][2]), 10);
        EXPECT_GE(std::stoi(said[i][3]), 100);
    }
    EXPECT_EQ(said[0][1], said[1][1]);
    EXPECT_EQ(said[0][2], said[1][2]);
    expect_bad(relay);
}

TEST(Examples, refuse_a_secret_that_is_too_short) {
    const Finished finished = run_process({{CRUMPLE_DERBY, "--secret", "abc"}});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("--secret"));
}

} // namespace
} // namespace crumple::test
