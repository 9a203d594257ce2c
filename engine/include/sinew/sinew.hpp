// The whole public API.
#pragma once

#include <sinew/character.hpp>
#include <sinew/cloth.hpp>
#include <sinew/files.hpp>
#include <sinew/material.hpp>
#include <sinew/scene.hpp>
#include <sinew/world.hpp>
