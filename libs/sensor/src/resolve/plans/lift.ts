// A plan is resolved in its own terms. Beside others, its ids need the plan's name, and its paths must start at the root.
import { withPaths, type BranchFacts } from '../../model/branch.js';
import type { Origin } from '../../model/diagnostics.js';
import type { PlanFacts } from '../../model/facts.js';
import { joinPath } from '../../model/paths.js';
import type { Evidence, ReviewFacts } from '../../model/reviews.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import { memoize } from '../../util/collections.js';
import { mapSides } from '../copies/read-unit.js';

/** @param several Whether the run reads other plans too. */
export function liftPlan(plan: PlanFacts, several: boolean): PlanFacts {
  const { name, dir, problem, setup } = plan;
  if (!several && dir === '.') return plan;
  const id = (own: string) => (several ? `${name}:${own}` : own);
  const path = (own: string) => joinPath(dir, own);
  const located = (message: string) => (dir === '.' ? message : `in ${dir}/, ${message}`);
  const inFile = <T extends { file: string }>(item: T): T => ({ ...item, file: path(item.file) });
  const branch = memoize((own: BranchFacts) => ({
    ...withPaths(own, path),
    dirtyWork: own.dirtyWork.map(path),
    proposes: own.proposes.map(id),
  }));

  function reviewsOf(reviews: ReviewFacts): ReviewFacts {
    const { evidence, receipt, receiptWhenFree } = reviews.details;
    const cited = (all: Evidence[]) =>
      all.map(({ text, source }) => ({ text, source: { ...source, file: source.file && path(source.file) } }));
    const details = {
      ...reviews.details,
      evidence: {
        receipt: cited(evidence.receipt),
        findings: cited(evidence.findings),
        review: cited(evidence.review),
        audit: cited(evidence.audit),
      },
      receipt: receipt && { ...receipt, unit: id(receipt.unit) },
      receiptWhenFree: receiptWhenFree && { ...receiptWhenFree, unit: id(receiptWhenFree.unit) },
    };
    return { ...reviews, details };
  }

  function unitOf(facts: UnitFacts): UnitFacts {
    const { unit, links, history, pulls, carrier, reviews } = facts;
    return {
      ...facts,
      id: id(facts.id),
      ref: id(facts.ref),
      carrier: carrier && id(carrier),
      unit: {
        ...unit,
        defect: unit.defect && { ...unit.defect, remedy: located(unit.defect.remedy) },
        // Two plans may each have a requirement of one name.
        exclusive: several ? unit.exclusive?.map((thing) => `${thing} in ${name}`) : unit.exclusive,
      },
      origins: mapSides<Origin, Origin>(facts.origins, inFile),
      branch: facts.branch && branch(facts.branch),
      branches: facts.branches.map(branch),
      links: {
        ...links,
        needs: links.needs.map(id),
        parent: links.parent && id(links.parent),
        unclear: links.unclear?.map((relation) => ({
          ...relation,
          target: id(relation.target),
          source: inFile(relation.source),
        })),
      },
      pulls: { ...pulls, stranded: pulls.stranded && branch(pulls.stranded) },
      history: {
        ...history,
        staleNeeds: history.staleNeeds.map(id),
        changedPaths: history.changedPaths?.map(path) ?? null,
        workPaths: history.workPaths.map(path),
      },
      reviews: reviews && reviewsOf(reviews),
    };
  }

  return {
    ...plan,
    readPaths: plan.readPaths.map(path),
    problem: problem && {
      ...inFile(problem),
      message: located(problem.message),
    },
    setup: setup && { ...setup, obstacle: setup.obstacle && inFile(setup.obstacle) },
    units: plan.units.map(unitOf),
    duplicates: plan.duplicates.map((group) => group.map(id)),
    branches: plan.branches.map(branch),
    busyUnits: plan.busyUnits.map((refs) => refs.map(id)),
    diagnostics: plan.diagnostics.map((found) => ({
      ...found,
      unit: found.unit && id(found.unit),
      item: inFile(found.item),
    })),
  };
}
