// Signs that work has begun or ended, in text that is not read as a status. They never finish a unit: they only stop
// us from taking a section for open work.

/** Stems of `finished` and of `current`, in the languages that roadmaps are most often written in. */
const FINISHED =
  /\b(?:done(?! when)|complet(?:ed|e(?! [a-z])|[aoé](?:d[ao])?(?![a-z]))|finished|shipped|released|delivered|implemented|added|merged|conclu[ií]d|termin[aé](?:d[ao])?(?![a-z])|hech[ao]|feit[ao]|fertig|erledigt|abgeschlossen|tamamland|selesai)|готово|заверш[её]н|выполнен|сделан|已|完了|済|완료/i;
const CURRENT =
  /\b(?:current(?:ly)?|live|in progress|we are here|a[ck]?tu[ae]ll?(?![a-z]))|текущ|完成|[当當]前|現在|현재/i;
const TICK = /[✅✔✓☑]|\[x\]/iu;
const OTHER_MARK = /🚧|~~|\b100 ?%/u;

export const speaksOfProgress = (text: string) => [FINISHED, CURRENT, TICK, OTHER_MARK].some((sign) => sign.test(text));

export const showsMarks = (text: string) => TICK.test(text) || OTHER_MARK.test(text);
