#pragma once

#include "physics/BodyWorld.h"
#include "physics/LayoutShapes.h"

#include <btBulletDynamicsCommon.h>

namespace sf {

/// What an object in Bullet's world stands for. The first three are the values of `BodyControl`.
enum class Role : std::uint8_t {
    Resting,
    Simulated,
    Remote,
    Carried,
    Scenery,
    Limb,
    Player,
    Ram,
    Bystander
};

inline Role roleOf(const btCollisionObject& object)
{
    return static_cast<Role>(object.getUserIndex());
}

/// Bullet's dynamics world, with the game's rules of what meets what.
class Dynamics {
public:
    Dynamics()
    {
        m_world.setGravity({0, -BodyWorld::kGravity, 0});
        m_world.setForceUpdateAllAabbs(false);
    }

    btDiscreteDynamicsWorld* operator->() { return &m_world; }
    const btDiscreteDynamicsWorld* operator->() const { return &m_world; }

    /// Adds an object, or adds it again after its role has changed.
    void enter(btRigidBody& object, Role role)
    {
        constexpr int kMoves = btBroadphaseProxy::DefaultFilter;
        constexpr int kStands = btBroadphaseProxy::StaticFilter;
        leave(object);
        object.setUserIndex(std::to_underlying(role));
        const bool body = role <= Role::Carried && role != Role::Remote;
        m_world.addRigidBody(&object, body ? kMoves : kStands, body ? kMoves | kStands : kMoves);
    }

    void leave(btRigidBody& object)
    {
        if (object.isInWorld())
            m_world.removeRigidBody(&object);
    }

private:
    struct Dispatcher final : btCollisionDispatcher {
        using btCollisionDispatcher::btCollisionDispatcher;

        /// Whoever moves a thing wakes what it strikes, so that two clients do not both claim that.
        bool needsCollision(const btCollisionObject* a, const btCollisionObject* b) override
        {
            const auto [first, second] = std::minmax({roleOf(*a), roleOf(*b)});
            const bool theirs =
                first == Role::Resting && (second == Role::Remote || second == Role::Bystander);
            return !theirs && !(first == Role::Carried && second == Role::Player) &&
                   btCollisionDispatcher::needsCollision(a, b);
        }
    };

    struct SmoothedWorld final : btDiscreteDynamicsWorld {
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

        /// The edge between two triangles of a floor would otherwise trip what slides or rolls over
        /// it.
        void solveConstraints(btContactSolverInfo& info) override
        {
            constexpr float kSameFace = 0.8F;
            for (int index = 0; index < m_dispatcher1->getNumManifolds(); ++index) {
                btPersistentManifold& manifold = *m_dispatcher1->getManifoldByIndexInternal(index);
                if (roleOf(*manifold.getBody1()) != Role::Scenery ||
                    !manifold.getBody0()->isActive())
                    continue;
                for (int contact = 0; contact < manifold.getNumContacts(); ++contact) {
                    btManifoldPoint& point = manifold.getContactPoint(contact);
                    const std::optional<Vec3> face =
                        upwardNormalOf(point.m_partId1, point.m_index1);
                    if (face && face->y > kSameFace &&
                        toBullet(*face).dot(point.m_normalWorldOnB) > kSameFace)
                        point.m_normalWorldOnB = toBullet(*face);
                }
            }
            btDiscreteDynamicsWorld::solveConstraints(info);
        }
    };

    static btDefaultCollisionConstructionInfo sizes()
    {
        constexpr int kUsualPairs = 1024;
        btDefaultCollisionConstructionInfo info;
        info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize =
            kUsualPairs;
        return info;
    }

    btDefaultCollisionConfiguration m_configuration{sizes()};
    Dispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btSequentialImpulseConstraintSolver m_solver;
    SmoothedWorld m_world{&m_dispatcher, &m_broadphase, &m_solver, &m_configuration};
};

} // namespace sf
