#include "bots/Chauffeur.h"

namespace sf {

Chauffeur::Chauffeur(Link& link, const WorldPtr& world, const Place& start, std::string password)
    : m_world(world),
      m_client(link, world,
               {.identity = {"Chauffeur"}, .password = std::move(password), .at = start})
{
}

void Chauffeur::advance(Seconds now, bool going)
{
    constexpr float kSpeed = 5;
    m_client.receive(now, now, [this](const message::ToClient& section) {
        if (const auto* placed = std::get_if<message::Placed>(&section))
            m_posture = Posture::at(*m_world->content, placed->feet, placed->heading, placed->by);
    });
    const auto seconds = static_cast<float>((now - std::exchange(m_now, now)).count());
    if (!m_client.joined())
        return;
    if (going)
        m_posture.feet = m_world->onSurface(flat(m_posture.feet) +
                                            directionOf(m_posture.heading) * kSpeed * seconds);
    m_client.report(m_posture, static_cast<std::int64_t>(now / kStep));
}

} // namespace sf
