/* Standard atomic weights, which ASE assumes when it writes momenta without masses. */
#pragma once

/* 0 for what is no element. X, or number 0, is ASE's placeholder and weighs 1. */
double element_mass_by_symbol(const char *symbol);
double element_mass_by_number(double atomic_number);

/* The symbol as chemists spell it, or NULL for what is no element. */
const char *element_symbol(const char *typed);
const char *element_symbol_by_number(double atomic_number);
