#include "view/VehicleRenderer.h"

namespace sf {

void VehicleRenderer::replaceContent(const Content& content, MeshStore& meshes)
{
    for (const auto& [index, rules] : std::views::enumerate(content.vehicles)) {
        m_tables.assign(meshes, 3 * index + Body, rules.body);
        m_tables.assign(meshes, 3 * index + Rotor, rules.rotor);
        m_tables.assign(meshes, 3 * index + Flame, rules.flame);
        m_radii[index] = rules.shadowRadius;
        for (const Vertex& vertex : rules.body.vertices)
            m_radii[index] = std::max(m_radii[index], glm::distance(vertex.position, kUp));
    }
}

Box VehicleRenderer::add(DrawListBuilder& builder, const World& world, const VehicleState& vehicle)
{
    const auto& [kind, pose, paint] = vehicle;
    const Frame& frame = builder.frame;
    const VehicleRules& rules = builder.content[kind];
    const float radius = radiusOf(kind);
    const Vec3 centre = pose.position + kUp;
    const float distance = frame.distanceTo(centre);
    if (distance > frame.ranges.fadeStart)
        return {};

    Instance instance = Instance::of(pose.matrix());
    instance.data = {0, dyeOf(builder.content[paint].paint.value_or(rules.paint)),
                     dyeOf(builder.content[paint].trim.value_or(rules.trim)), 0};
    if (builder.sun && builder.sun->sees(centre, radius))
        of(kind, Body).casting.table.add(instance);
    if (!builder.view.sees(centre, radius))
        return {};
    of(kind, Body).seen.table.add(instance);

    const Vec3 ground = world.onGround(flat(pose.position));
    if (const float height = pose.position.y - ground.y; height < 20)
        builder.addBlob(ground, height < 0.5F ? Vec3(pose.matrix()[1]) : kUp, rules.shadowRadius,
                        0.5F * ramp(20, 0, height));

    if (distance <= frame.quality.detailDistance && rules.flies) {
        const Mat4 nose = glm::translate(pose.matrix(), rules.plane.nose);
        of(kind, Rotor).seen.table.add(Instance::of(glm::rotate(nose, pose.spin, {0, 0, 1})));
    } else if (distance <= frame.quality.detailDistance) {
        addCarFittings(kind, rules.car, pose, frame.seconds());
    }
    return Box::around(centre, radius);
}

void VehicleRenderer::addCarFittings(VehicleKind kind, const CarHandling& car,
                                     const VehiclePose& pose, float seconds)
{
    const Mat4 body = pose.matrix();
    for (const Vec2 wheel : car.wheels()) {
        const Mat4 axle = glm::rotate(glm::translate(body, lifted(wheel, car.wheelRadius)),
                                      wheel.y < 0 ? pose.steer : 0, kUp);
        of(kind, Rotor).seen.table.add(Instance::of(glm::rotate(axle, -pose.spin, {1, 0, 0})));
    }
    if (pose.boost < 0.05F)
        return;
    for (const float side : {-1.0F, 1.0F}) {
        const float size = pose.boost * (1.2F + 0.25F * side * std::sin(seconds * 16 * kPi));
        const Placement exhaust{car.exhaust * Vec3(side, 1, 1), 0, size};
        of(kind, Flame).seen.table.add(Instance::of(body * exhaust.matrix()));
    }
}

} // namespace sf
