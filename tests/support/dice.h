#pragma once

#include <cstdint>
#include <random>

namespace counterfoil::test {

/// One seed gives each `stream` its own choices, the same with any standard library.
class Dice {
public:
    Dice(std::uint32_t seed, std::size_t stream) : engine_((std::uint64_t{seed} << 32) + stream) {}

    /// Both ends are included.
    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(most - least + 1));
    }

    bool oneIn(std::int64_t count) { return between(1, count) == 1; }

    /// One of the choices, each as likely as its `weight`.
    template <class Choices>
    const auto& pick(const Choices& choices) {
        std::int64_t total = 0;
        for (const auto& choice : choices) {
            total += choice.weight;
        }
        auto chosen = std::begin(choices);
        for (std::int64_t roll = between(1, total); roll > chosen->weight; ++chosen) {
            roll -= chosen->weight;
        }
        return *chosen;
    }

private:
    std::mt19937_64 engine_;
};

} // namespace counterfoil::test
