import type { DoctorDocument } from '../output/doctor.ts';
import { examineSetUp } from '../setup/doctor/examine.ts';
import { findRepository } from '../system/repository.ts';
import { type ApiCall, runCall } from './call.ts';

export function doctor(given: ApiCall): Promise<DoctorDocument> {
  return runCall(given, ({ folder, reporter }) => examineSetUp(findRepository(folder), reporter.step));
}
