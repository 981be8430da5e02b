// Shares parcels among four vans so that their loads are as even as can be.
#include <array>
#include <cstdio>

#include <anneal/engine/own.hpp>

constexpr std::array weights{31, 7, 52, 18, 44, 26, 63, 12, 39, 21, 57, 9, 48, 35, 15, 23};

struct Vans {
  struct Move {
    int parcel, to;
  };
  std::array<int, weights.size()> van_of{};
  std::array<double, 4> loads{};

  void start(anneal::Rng& rng) {
    loads = {};
    for (std::size_t parcel = 0; parcel < weights.size(); ++parcel)
      loads[van_of[parcel] = rng.below(4)] += weights[parcel];
  }
  double cost() const { return loads[0] * loads[0] + loads[1] * loads[1] + loads[2] * loads[2] + loads[3] * loads[3]; }
  Move propose(anneal::Rng& rng, double /*temperature*/) const {
    const int parcel = rng.below(weights.size());
    return {parcel, (van_of[parcel] + 1 + rng.below(3)) % 4};
  }
  double delta(Move move) const {
    return 2 * weights[move.parcel] * (loads[move.to] - loads[van_of[move.parcel]] + weights[move.parcel]);
  }
  void accept(Move move) {
    loads[van_of[move.parcel]] -= weights[move.parcel];
    loads[van_of[move.parcel] = move.to] += weights[move.parcel];
  }
  void reject(Move /*move*/) {}
};

int main() {
  const auto best = anneal::solve(Vans{}, {.steps = 1'000'000, .cycles = 100});
  if (!best) return std::puts(best.error().message.c_str()), 1;
  for (const double load : best->loads) std::printf("%g\n", load);
}
