/* Added to LuaJIT's lj_str.h by luajit_patches.rs: making a new string without waiting for memory.
**
** The table of all strings is too large for a cache in a game that formats text in every frame, and looking for a string
** that is not there would wait for its bucket and then for each string in the chain. So each bucket has a digest: a byte
** with two bits set for each of its strings. It shows most new strings to be new. Such a string joins its chain only when
** the next one is made, by which time its bucket has arrived, or before anything walks a chain.
**
** The buckets are followed in their block by the string that waits, and then by the digests.
*/

#ifdef __GNUC__
#define neap_prefetch(address) __builtin_prefetch((address), 1)
#else
#define neap_prefetch(address) ((void)0)
#endif

/* In references. The mask is all ones before there is a table. */
#define neap_table_length(mask) ((mask) == ~(MSize)0 ? 0 : (mask) + 2 + ((mask) + 1) / sizeof(GCRef))
#define neap_waiting(g) ((g)->str.tab[(g)->str.mask + 1])
#define neap_digests(table, mask) ((uint8_t *)((table) + (mask) + 2))
#define neap_digest(g, hash) (neap_digests((g)->str.tab, (g)->str.mask)[(hash) & (g)->str.mask])
#define neap_bits(hash) ((uint8_t)(1u << ((hash) >> 29) | 1u << ((hash) >> 26 & 7)))

static LJ_AINLINE void neap_chain_waiting(global_State *g)
{
  GCobj *string = gcref(neap_waiting(g));
  if (string) {
    GCRef *chain = &g->str.tab[string->str.hash & g->str.mask];
    setgcrefr(string->gch.nextgc, *chain);
    setgcref(*chain, string);
    setgcrefnull(neap_waiting(g));
  }
}

/* The first string of the chain for a hash, or NULL if none of them can have that hash. */
static LJ_AINLINE GCobj *neap_candidates(global_State *g, StrHash hash)
{
  GCRef *chain = &g->str.tab[hash & g->str.mask];
  neap_prefetch(chain);
  if ((neap_digest(g, hash) & neap_bits(hash)) != neap_bits(hash)) return NULL;
  neap_chain_waiting(g);
  return gcref(*chain);
}

/* `str.id` is free, since a string's id is its hash. It counts the strings made since the last frame. */
static LJ_AINLINE void neap_add_string(global_State *g, GCstr *string)
{
  neap_chain_waiting(g);
  setgcref(neap_waiting(g), obj2gco(string));
  neap_digest(g, string->hash) |= neap_bits(string->hash);
  g->str.id++;
}

#ifdef lj_str_c
#if LUAJIT_SECURITY_STRHASH || LUAJIT_SECURITY_STRID
#error "digests need one hash for each string, and str.id to themselves"
#endif

/* Before a frame: reads the digests back into the cache, if the last one made a string for every eighth line of them. In
** order, a line comes over ten times as fast as on demand.
*/
void neap_warm_strings(lua_State *L)
{
  global_State *g = G(L);
  volatile uint8_t *digests = neap_digests(g->str.tab, g->str.mask);
  MSize at;
  if (g->str.id > g->str.mask / (8 * 64))
    for (at = 0; at <= g->str.mask; at += 64) (void)digests[at];
  g->str.id = 0;
}
#endif
