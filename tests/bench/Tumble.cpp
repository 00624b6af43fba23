// Times a heap of falling bodies in the game and in bare Bullet, in turn.
// tumble ROUNDS

#include "base/Text.h"
#include "entities/EntitySystem.h"
#include "game/LocalPlayer.h"
#include "world/WorldReader.h"

#include <btBulletDynamicsCommon.h>
#include <deque>
#include <iostream>

namespace sf {
namespace {

constexpr int kBodies = 200;
constexpr int kSteps = 240;

WorldPtr heap()
{
    std::string text = R"(format = 2
        name = "Heap"
        size = 512
        place = [{ name = "start", at = [0, 20] }]
        [prefab.0]
        body = { mass = 12 }
        parts = [{ shape = "box", size = [0.8, 0.8, 0.8], colour = "#b98a4e" }]
        [prefab.1]
        body = { mass = 20 }
        parts = [{ shape = "cylinder", size = [0.7, 0.9, 0.7], sides = 12, colour = "#b98a4e" }]
        [prefab.2]
        body = { mass = 2 }
        parts = [{ shape = "ball", size = [0.6, 0.6, 0.6], colour = "#b98a4e" }])";
    Random random(1);
    for (int body = 0; body < kBodies; ++body) {
        const int row = body / 5 % 5;
        const int level = body / 25;
        text += formatted("\n[[piece]]\nprefab = '{}'\nat = [{}, {}, {}]\nturn = {}", body % 3,
                          body % 5 * 1.4F + random.between(0, 0.3F), 1 + level * 1.3F,
                          row * 1.4F + random.between(0, 0.3F), body * 37 % 90);
    }
    return readWorld("world.toml", {.read = [&](const FilePath&) { return text; }})
        .playable()
        .value();
}

double millisecondsOf(const auto& step)
{
    const auto start = std::chrono::steady_clock::now();
    for (int count = 0; count < kSteps; ++count)
        step();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
               .count() /
           kSteps;
}

/// All that a frame spends on bodies.
double inTheGame(const WorldPtr& world)
{
    EntitySystem entities(world);
    LocalPlayer player(world);
    const Vec3 feet{0, 0, 20};
    player.placeAt(feet, 0);
    entities.wake(feet, flat(feet), Waker::kUsualRange, {});
    entities.bodies().gather(feet);
    return millisecondsOf([&] {
        entities.bodies().step(player, {}, {}, {});
        entities.bodies().present(1);
    });
}

std::unique_ptr<btCollisionShape> shapeOf(const BodyRules& rules)
{
    const btVector3 half(rules.half.x, rules.half.y, rules.half.z);
    if (rules.form == BodyRules::Form::Ball)
        return std::make_unique<btSphereShape>(half.y());
    if (rules.form == BodyRules::Form::Cylinder)
        return std::make_unique<btCylinderShape>(half);
    return std::make_unique<btBoxShape>(half);
}

/// Bullet as it comes, with one box for the ground.
double inBareBullet(const World& world)
{
    btBoxShape slab({256, 1, 256});
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics(&dispatcher, &broadphase, &solver, &configuration);
    dynamics.setGravity({0, -BodyWorld::kGravity, 0});
    btRigidBody& ground = bodies.emplace_back(0, nullptr, &slab);
    ground.translate({0, -1, 0});
    ground.setFriction(1);
    ground.setRestitution(1);
    dynamics.addRigidBody(&ground);
    for (std::size_t index = 0; index < world.bodies.size(); ++index) {
        const BodyRules& rules = *world.prefabs[world.pieces[world.bodies[index]].prefab].body;
        const auto [at, turn, velocity] = homeOfBody(world, index);
        btVector3 inertia;
        shapes.emplace_back(shapeOf(rules))->calculateLocalInertia(rules.mass, inertia);
        btRigidBody& body = bodies.emplace_back(rules.mass, nullptr, shapes.back().get(), inertia);
        body.setCenterOfMassTransform(
            btTransform({turn.x, turn.y, turn.z, turn.w}, {at.x, at.y, at.z}));
        body.setFriction(rules.friction);
        body.setRestitution(rules.bounce);
        dynamics.addRigidBody(&body);
    }
    return millisecondsOf([&] { dynamics.stepSimulation(kStepSeconds, 0); });
}

} // namespace
} // namespace sf

int main(int count, char** arguments)
{
    const sf::WorldPtr world = sf::heap();
    for (int round = count > 1 ? std::stoi(arguments[1]) : 1; round > 0; --round)
        std::cout << sf::inTheGame(world) << ' ' << sf::inBareBullet(*world) << '\n';
}
