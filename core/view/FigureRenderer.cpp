#include "view/FigureRenderer.h"

namespace sf {

namespace {

constexpr std::uint32_t kBoots = 0x5B3B27;

/// As a share of the quality's detail distance.
constexpr float kFigureDetailShare = 0.4F;

Instance dyed(const Mat4& transform, std::uint32_t first, std::uint32_t second = 0,
              std::uint32_t third = 0)
{
    Instance instance = Instance::of(transform);
    instance.data = {0, first, second, third};
    return instance;
}

/// Stretches a limb's mesh between two joints.
Mat4 boneBetween(Vec3 from, Vec3 to, float girth)
{
    const Vec3 along = glm::normalize(from - to);
    const Vec3 front = glm::normalize(glm::cross(Vec3(1, 0.01F, 0.01F), along));
    return {Vec4(glm::cross(along, front) * girth, 0), Vec4((from - to) / kLimbLength, 0),
            Vec4(front * girth, 0), Vec4(from, 1)};
}

/// Aslant across the back, with its grip low on the left.
Mat4 slungFrom(const Mat4& trunk)
{
    return glm::rotate(glm::rotate(glm::translate(trunk, {-0.2F, -0.18F, 0.25F}), -0.5F, {0, 0, 1}),
                       kPi / 2, kUp);
}

} // namespace

FigureRenderer::FigureRenderer(MeshStore& meshes, MonsterRenderer& weapons) : m_weapons(weapons)
{
    for (const FigurePart part : kFigureParts)
        m_tables.assign(meshes, std::to_underlying(part), figureMesh(part));
}

void FigureRenderer::replaceContent(const Content& content, MeshStore& meshes)
{
    std::size_t next = kFigureParts.size();
    for (const WearSlot slot : {WearSlot::Hair, WearSlot::Hat, WearSlot::Clothes}) {
        m_firstOf[std::to_underlying(slot)] = next;
        for (const WearRules& wear : content[slot])
            m_tables.assign(meshes, next++, wear.mesh);
    }
}

Box FigureRenderer::add(DrawListBuilder& builder, const Figure& figure, const Mat4& root,
                        bool mayBeNear)
{
    constexpr float kRadius = 1.2F;
    const Frame& frame = builder.frame;
    const Content& content = builder.content;
    const auto& [pose, look, outfit, arms, own] = figure;
    const Vec3 centre = transformed(root, kUp * 0.9F);
    const bool seen = builder.shows(centre, kRadius);
    const bool casts = builder.sun && builder.sun->sees(centre, kRadius);
    if (!seen && !casts)
        return {};
    const bool followed = own && !frame.inspection.freeCamera;
    const bool near =
        seen && mayBeNear &&
        (followed || frame.distanceTo(centre) < frame.quality.detailDistance * kFigureDetailShare);
    const Skeleton skeleton =
        skeletonOf(content, pose, frame.seconds(), near ? Detail::Near : Detail::Far, arms);
    const Vec2 size = content[outfit[WearSlot::Build]].size;
    const Mat4 body = glm::scale(root * skeleton.whole, {size.x, size.y, size.x});
    if (casts)
        addFar(content, skeleton, body, figure, &Tables::casting);
    if (!seen)
        return {};

    ++builder.counts().figures;
    if (near)
        addNear(content, skeleton, body, figure,
                own                ? builder.sightline.opacityOfPlayer()
                : pose.sitting > 0 ? 1
                                   : builder.sightline.opacityOfPerson(pose.feet));
    else
        addFar(content, skeleton, body, figure, &Tables::seen);
    if (arms.weapon && content.has(*arms.weapon) && pose.sitting == 0) {
        const bool inHand = arms.attack || (arms.drawn && pose.swimming + pose.waving == 0);
        if (inHand || near)
            m_weapons.hold(*arms.weapon,
                           body * (inHand ? skeleton.grip : slungFrom(skeleton.trunk)));
    }
    return Box::around(centre, kRadius);
}

void FigureRenderer::addNear(const Content& content, const Skeleton& skeleton, const Mat4& root,
                             const Figure& figure, float opacity)
{
    const auto hex = [&](Look::Part part) { return figure.look.dye(part).hex; };
    const auto addRow = [&](Tables& tables, Instance row) {
        row.colour.a = opacity;
        (opacity < 1 ? tables.faint : tables.seen).table.add(row);
    };
    const auto addLimb = [&](Vec3 from, Vec3 to, float girth, auto top, auto end) {
        addRow(of(FigurePart::Limb), dyed(root * boneBetween(from, to, girth), top, end));
    };
    const auto addWorn = [&](WearSlot slot, const Mat4& at, Look::Part dye) {
        const WearId wear = figure.outfit[slot];
        addRow(
            m_tables[m_firstOf[std::to_underlying(slot)] + (content.has(wear) ? wear.number : 0)],
            dyed(at, hex(dye), hex(Look::Scarf)));
    };

    // A head stays round, whatever the build.
    const Vec2 size = content[figure.outfit[WearSlot::Build]].size;
    const Mat4 head = glm::scale(root * skeleton.head, 1.0F / Vec3(size.x, size.y, size.x));
    addRow(of(FigurePart::Head), dyed(head, 0, hex(Look::Skin)));
    addWorn(WearSlot::Hair, head, Look::Hair);
    addWorn(WearSlot::Hat, head, Look::Hat);
    addWorn(WearSlot::Clothes, root * skeleton.trunk, Look::Coat);

    const std::uint32_t coat = hex(Look::Coat);
    const std::uint32_t trousers = hex(Look::Trousers);
    const std::uint32_t sleeve =
        content[figure.outfit[WearSlot::Clothes]].bareArms ? hex(Look::Skin) : coat;
    for (const Skeleton::Chain& arm : skeleton.arms) {
        addLimb(arm.root, arm.middle, 0.8F, coat, sleeve);
        addLimb(arm.middle, arm.end, 0.72F, sleeve, hex(Look::Skin));
    }
    for (const Skeleton::Chain& leg : skeleton.legs) {
        addLimb(leg.root, leg.middle, 1.08F, trousers, trousers);
        addLimb(leg.middle, leg.end, 0.92F, trousers, kBoots);
        // A lifted foot hangs its toes.
        const float hang = 0.1F * ramp(0, 0.25F, std::abs(leg.end.y - kAnkleHeight));
        addLimb(leg.end + Vec3(0, 0, 0.03F), leg.end - Vec3(0, hang, 0.15F - hang / 2), 0.85F,
                kBoots, kBoots);
    }
}

void FigureRenderer::addFar(const Content& content, const Skeleton& skeleton, const Mat4& root,
                            const Figure& figure, Instanced Tables::* pass)
{
    const auto hex = [&](Look::Part part) { return figure.look.dye(part).hex; };
    const Look::Part top =
        content[figure.outfit[WearSlot::Hat]].mesh.empty() ? Look::Hair : Look::Hat;
    (of(FigurePart::FarBody).*pass)
        .table.add(dyed(root * skeleton.trunk, hex(Look::Coat), hex(Look::Skin), hex(top)));
    InstanceTable& limbs = (of(FigurePart::FarLimb).*pass).table;
    for (const Skeleton::Chain& arm : skeleton.arms)
        limbs.add(dyed(root * boneBetween(arm.root, arm.end, 0.85F), hex(Look::Coat)));
    for (const Skeleton::Chain& leg : skeleton.legs)
        limbs.add(dyed(root * boneBetween(leg.root, leg.end - kUp * kAnkleHeight, 1.2F),
                       hex(Look::Trousers)));
}

} // namespace sf
