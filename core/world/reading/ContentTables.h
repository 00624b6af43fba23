// Each reads one table of content over the values that its rules already have.
#pragma once

#include "world/reading/FieldReader.h"

namespace sf::reading {

void readWeapon(const FieldReader& read, ItemRules& weapon);
void readPickup(const FieldReader& read, ItemRules& pickup);
void readAttack(const FieldReader& read, Attack attack, Content& content);
void readBreed(const FieldReader& read, BreedRules& breed, const Content& content);
void readVehicleKind(const FieldReader& read, VehicleRules& vehicle);
void readParticles(const FieldReader& read, ParticleRules& particles);
void readWear(const FieldReader& read, WearSlot slot, WearRules& wear);
void readSea(const FieldReader& read, SeaColours& sea);

} // namespace sf::reading
