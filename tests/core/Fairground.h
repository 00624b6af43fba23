#pragma once

#include <string>

namespace sf::test {

/// A stall to the west, a goal with a reward to the east, and a race beyond that.
inline const std::string kFairground = R"(
[flag]
shells = { title = "Shells", icon = "hut" }
goals = { shared = true }
moves = {}

[wear.crown]
slot = "hat"
parts = [{ shape = "cylinder", size = [0.4, 0.2, 0.4], at = [0, 0.35, 0] }]

[wear.gold]
slot = "paint"
colour = "#ffd700"

[[shop]]
name = "stall"
currency = "shells"
wares = [{ wear = "crown", price = 7 }, { wear = "gold", price = 7 }]

[prefab.stall]
actions = [{ label = "Browse", shop = "stall" }]
parts = [{ shape = "box", size = [1, 1, 1], colour = "#808080" }]

[[piece]]
prefab = "stall"
at = [-1.5, 0]

[[place]]
name = "far"
at = [0, -40]
discover = 10

[[goal]]
name = "stroll"
title = "A stroll"
points = [[6, 0], [6, -6]]
radius = 1
reward = { add = { shells = 10 } }

[[goal]]
name = "sprint"
title = "A sprint"
points = [[20, 0], [20, -20], [20, -40]]
radius = 3
seconds = 20
race = true
reward = { give = "gold" }
)";

/// A ball just north of the origin, and a goal beyond it.
inline const std::string kFootball = R"(
[prefab.ball]
body = { mass = 1 }
parts = [{ shape = "ball", size = [0.5, 0.5, 0.5], colour = "#ffffff" }]
[[piece]]
prefab = "ball"
at = [0, -1]
[[trigger]]
at = [0, -7]
size = [10, 10, 4]
by = "ball"
add = { goals = 1 }
send_home = "ball"
)";

} // namespace sf::test
