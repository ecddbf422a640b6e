// The network control unit (NCU): the sequencer whose command register drives the units, with the
// radius adjustment unit's register, the radius of new neurons.
//
// Cost: two requests (one waiting, one being served), a beat, and a multiplier for eq. 4.
// A request that takes a vector waits for its first beat, and the units idle between beats that
// come late. A request for 0 ranks gives one result.
module rce_control_unit #(
    parameter  int Units       = 128,
    parameter  int Bytes       = 128,
    parameter  int Lanes       = 1,
    parameter  bit L2          = 1'b1,
    localparam int Beats       = (Bytes + Lanes - 1) / Lanes,
    localparam int BeatBits    = rce_pkg::index_bits(Beats),
    localparam int LaneBits    = rce_pkg::index_bits(Lanes),
    localparam int UnitBits    = rce_pkg::index_bits(Units),
    localparam int AddressBits = rce_pkg::index_bits(Bytes),
    localparam int RadiusBits  = rce_pkg::radius_bits(L2, Bytes),
    localparam int Digits      = rce_pkg::distance_bits(L2, Bytes) / rce_pkg::SearchBits + 1
) (
    input logic clk_i,
    input logic rst_ni,

    // Settings and requests; see rce_chip.
    input logic               [       RadiusBits-1:0] start_radius_i,
    input logic               [       RadiusBits-1:0] min_radius_i,
    input logic               [rce_pkg::RateBits-1:0] alpha_i,
    input rce_pkg::conflict_e                         conflict_i,

    input  logic                                         request_valid_i,
    output logic                                         request_ready_o,
    input  rce_pkg::operation_e                          request_operation_i,
    input  logic                [ rce_pkg::RankBits-1:0] request_ranks_i,
    input  logic                [rce_pkg::LabelBits-1:0] request_label_i,
    input  logic                [        RadiusBits-1:0] request_radius_i,
    input  logic                [          UnitBits-1:0] request_unit_i,
    input  logic                [       AddressBits-1:0] request_address_i,

    input  logic               beat_valid_i,
    output logic               beat_ready_o,
    input  logic [8*Lanes-1:0] beat_i,

    // The command.
    output rce_pkg::step_e                          step_o,
    output logic           [          BeatBits-1:0] fetch_o,       // the next step's beat
    output logic           [          BeatBits-1:0] beat_index_o,  // StepAccumulate
    output logic           [           8*Lanes-1:0] beat_o,        // StepAccumulate
    output logic           [            Digits-1:0] digit_o,       // StepSearch; one-hot
    output logic           [        RadiusBits-1:0] trial_bit_o,   // StepRegrow; one-hot
    output logic           [        RadiusBits-1:0] radius_o,      // StepCommit
    output logic           [rce_pkg::LabelBits-1:0] label_o,       // StepMatch, StepCommit
    output logic           [          UnitBits-1:0] unit_o,        // StepRead
    output logic           [          LaneBits-1:0] lane_o,        // StepRead

    output logic report_o,  // loads the result register
    output logic result_valid_o,
    input  logic result_ready_i
);

  // The request that waits.
  logic pending_q;
  rce_pkg::operation_e pending_operation_q;
  logic [rce_pkg::RankBits-1:0] pending_ranks_q;
  logic [rce_pkg::LabelBits-1:0] pending_label_q;
  logic [RadiusBits-1:0] pending_radius_q;
  logic [UnitBits-1:0] pending_unit_q;
  logic [AddressBits-1:0] pending_address_q;

  // The one being served.
  rce_pkg::step_e step_d, step_q;
  rce_pkg::operation_e operation_q;
  logic [rce_pkg::RankBits-1:0] ranks_q;
  logic [BeatBits-1:0] next_beat_q;  // 0 between vectors
  logic [RadiusBits-1:0] cursor_q;  // one-hot, moving down: the search's digit, or the trial bit
  logic [RadiusBits-1:0] new_radius_q;

  logic waiting, wants_vector, take_beat, start;

  assign waiting = pending_q && step_q == rce_pkg::StepIdle && next_beat_q == '0;
  assign wants_vector = pending_operation_q <= rce_pkg::OpLoad;
  assign request_ready_o = !pending_q;
  assign beat_ready_o = next_beat_q != '0 || (waiting && wants_vector);
  assign take_beat = beat_valid_i && beat_ready_o;
  assign start = waiting && (!wants_vector || beat_valid_i);
  assign report_o = step_q == rce_pkg::StepReport && !result_valid_o;

  assign step_o = step_q;
  assign digit_o = cursor_q[Digits-1:0];
  assign trial_bit_o = cursor_q;
  assign fetch_o = waiting && !wants_vector ? BeatBits'(32'(pending_address_q) / Lanes)
                                            : next_beat_q;

  always_comb begin
    step_d = step_q;
    if (beat_ready_o) begin
      step_d = beat_valid_i ? rce_pkg::StepAccumulate : rce_pkg::StepIdle;
    end else begin
      case (step_q)
        rce_pkg::StepIdle:
        if (pending_q) begin
          case (pending_operation_q)
            rce_pkg::OpRead: step_d = rce_pkg::StepRead;
            rce_pkg::OpEndPass: step_d = rce_pkg::StepPrune;
            default: step_d = rce_pkg::StepClear;
          endcase
        end
        rce_pkg::StepAccumulate:
        step_d = operation_q == rce_pkg::OpLoad ? rce_pkg::StepCommit : rce_pkg::StepFire;
        rce_pkg::StepFire:
        step_d = operation_q == rce_pkg::OpLearn ? rce_pkg::StepMatch : rce_pkg::StepEnter;
        rce_pkg::StepEnter: step_d = rce_pkg::StepSearch;
        rce_pkg::StepSearch: if (cursor_q[0]) step_d = rce_pkg::StepPick;
        rce_pkg::StepPick: step_d = rce_pkg::StepChallenge;
        rce_pkg::StepMatch: step_d = rce_pkg::StepMiddle;
        rce_pkg::StepMiddle: step_d = rce_pkg::StepCore;
        rce_pkg::StepCore: step_d = rce_pkg::StepCount;
        rce_pkg::StepCount: step_d = rce_pkg::StepShrink;
        rce_pkg::StepShrink:
        step_d = conflict_i == rce_pkg::ConflictExclude ? rce_pkg::StepRegrow : rce_pkg::StepFloor;
        rce_pkg::StepFloor: step_d = rce_pkg::StepCommit;
        rce_pkg::StepRegrow: if (cursor_q[0]) step_d = rce_pkg::StepCommit;
        rce_pkg::StepReport:
        if (report_o) begin
          step_d = operation_q == rce_pkg::OpRecognise && ranks_q > 1 ? rce_pkg::StepEnter
                                                                      : rce_pkg::StepIdle;
        end
        default: step_d = rce_pkg::StepReport;
      endcase
    end
  end

  // Eq. 4.
  logic [RadiusBits-1:0] reduced, floored;
  assign reduced = RadiusBits'(((RadiusBits + 8)'(new_radius_q) * (RadiusBits + 8)'(alpha_i)) >> 8);
  assign floored = reduced < min_radius_i ? min_radius_i : reduced;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pending_q      <= 1'b0;
      step_q         <= rce_pkg::StepIdle;
      next_beat_q    <= '0;
      new_radius_q   <= '0;
      result_valid_o <= 1'b0;
    end else begin
      pending_q      <= pending_q ? !start : request_valid_i;
      step_q         <= step_d;
      result_valid_o <= result_valid_o ? !result_ready_i : report_o;
      if (take_beat) next_beat_q <= next_beat_q == BeatBits'(Beats - 1) ? '0 : next_beat_q + 1'b1;
      if (step_q == rce_pkg::StepClear) new_radius_q <= start_radius_i;
      if (step_q == rce_pkg::StepPrune) new_radius_q <= floored;
    end
  end

  always_ff @(posedge clk_i) begin
    if (request_ready_o) begin
      pending_operation_q <= request_operation_i;
      pending_ranks_q     <= request_ranks_i;
      pending_label_q     <= request_label_i;
      pending_radius_q    <= request_radius_i;
      pending_unit_q      <= request_unit_i;
      pending_address_q   <= request_address_i;
    end
    if (start) begin
      operation_q <= pending_operation_q;
      ranks_q     <= pending_ranks_q;
      label_o     <= pending_label_q;
      radius_o    <= pending_operation_q == rce_pkg::OpLoad ? pending_radius_q : new_radius_q;
      unit_o      <= pending_unit_q;
      lane_o      <= LaneBits'(32'(pending_address_q) % Lanes);
    end
    if (report_o) ranks_q <= ranks_q - 1'b1;
    if (take_beat) begin
      beat_index_o <= next_beat_q;
      beat_o       <= beat_i;
    end
    case (step_q)
      rce_pkg::StepEnter: cursor_q <= RadiusBits'(1) << (Digits - 1);
      rce_pkg::StepShrink: cursor_q <= RadiusBits'(1) << (RadiusBits - 1);
      default: cursor_q <= cursor_q >> 1;
    endcase
  end

endmodule
