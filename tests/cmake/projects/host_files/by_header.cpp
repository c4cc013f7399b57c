#include "k.hpp"
